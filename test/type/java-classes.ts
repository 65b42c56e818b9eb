import { ClassHierarchy } from 'latticework';

export const javaClasses = ClassHierarchy.declare(
  {
    Serializable: { interface: true },
    Cloneable: { interface: true },
    Comparable: { interface: true },
    Collection: { interface: true },
    List: { interface: true, implements: ['Collection'] },
    Number: { abstract: true, implements: ['Serializable'] },
    Integer: { final: true, extends: 'Number', implements: ['Comparable'] },
    Double: { final: true, extends: 'Number', implements: ['Comparable'] },
    String: { final: true, implements: ['Serializable', 'Comparable'] },
    ArrayList: { implements: ['List', 'Cloneable'] },
    Math: { abstract: true, final: true },
  },
  { arrayInterfaces: ['Cloneable', 'Serializable'] },
);
