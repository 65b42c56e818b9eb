// LLVM's nearest match for IntType: a signed range, an unsigned range and known bits.
// Reads 64-bit operands from standard input, one a line (lo hi ulo uhi zeros ones), and prints
// the least CPU nanoseconds for one meet, join or add (the argument) of two neighbouring operands.
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/KnownBits.h"

#include <algorithm>
#include <ctime>
#include <iostream>
#include <random>
#include <vector>

using namespace llvm;

constexpr unsigned Width = 64;
constexpr int Rounds = 5;

struct Facts {
  ConstantRange Signed, Unsigned;
  KnownBits Bits;
};

// Refines the three against each other once. IntType goes on until nothing changes.
static Facts refine(Facts F) {
  if (F.Bits.hasConflict() || F.Signed.isEmptySet() || F.Unsigned.isEmptySet())
    return F;
  F.Signed = F.Signed.intersectWith(ConstantRange::fromKnownBits(F.Bits, true), ConstantRange::Signed);
  F.Unsigned = F.Unsigned.intersectWith(ConstantRange::fromKnownBits(F.Bits, false), ConstantRange::Unsigned);
  F.Bits = F.Bits.unionWith(F.Signed.toKnownBits()).unionWith(F.Unsigned.toKnownBits());
  return F;
}

// A union of refined facts needs no refinement, so LLVM is not charged for one.
// KnownBits names its operations after the facts, not the values: intersectWith is the union.
static Facts meet(const Facts &A, const Facts &B) {
  return {A.Signed.unionWith(B.Signed, ConstantRange::Signed),
          A.Unsigned.unionWith(B.Unsigned, ConstantRange::Unsigned), A.Bits.intersectWith(B.Bits)};
}

static Facts join(const Facts &A, const Facts &B) {
  return refine({A.Signed.intersectWith(B.Signed, ConstantRange::Signed),
                 A.Unsigned.intersectWith(B.Unsigned, ConstantRange::Unsigned), A.Bits.unionWith(B.Bits)});
}

static Facts add(const Facts &A, const Facts &B) {
  return refine({A.Signed.add(B.Signed), A.Unsigned.add(B.Unsigned), KnownBits::add(A.Bits, B.Bits)});
}

static ConstantRange inclusive(uint64_t Lo, uint64_t Hi) {
  return ConstantRange::getNonEmpty(APInt(Width, Lo), APInt(Width, Hi + 1));
}

template <typename Operation>
static void measure(std::vector<Facts> Operands, Operation Apply) {
  double Best = 1e300;
  std::mt19937 Random;
  for (int Round = 0; Round < Rounds; ++Round) {
    // New pairs each round, as on the other side: a branch predictor learns repeated ones.
    std::shuffle(Operands.begin(), Operands.end(), Random);
    std::clock_t Start = std::clock();
    for (size_t I = 0; I + 1 < Operands.size(); I += 2) {
      Facts Result = Apply(Operands[I], Operands[I + 1]);
      asm volatile("" : : "r"(&Result) : "memory"); // The result counts as used.
    }
    Best = std::min(Best, 1e9 * (std::clock() - Start) / CLOCKS_PER_SEC);
  }
  std::cout << Best / (Operands.size() / 2) << '\n';
}

int main(int, char **Arguments) {
  std::vector<Facts> Operands;
  uint64_t Lo, Hi, ULo, UHi, Zeros, Ones;
  while (std::cin >> Lo >> Hi >> ULo >> UHi >> Zeros >> Ones) {
    KnownBits Bits(Width);
    Bits.Zero = Zeros;
    Bits.One = Ones;
    Operands.push_back({inclusive(Lo, Hi), inclusive(ULo, UHi), Bits});
  }
  StringRef Name = Arguments[1];
  if (Name == "meet")
    measure(Operands, [](auto &A, auto &B) { return meet(A, B); });
  else if (Name == "join")
    measure(Operands, [](auto &A, auto &B) { return join(A, B); });
  else
    measure(Operands, [](auto &A, auto &B) { return add(A, B); });
}
