// The Duursma-Lee algorithm, as Granger, Page and Stam give it in section 6.
//
// Both forms return an f with e(p, q) = f^(q^3 - 1), which is what f stands for
// in a TernaryTorus: there is no final exponentiation. They take constant time.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_DUURSMA_LEE_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_DUURSMA_LEE_H_

#include "core/base/secret.h"
#include "core/curve/weierstrass.h"
#include "core/family/ternary/tower.h"
#include "core/papers/granger_page_stam/line.h"

namespace pairingd::core::gps {

// `Tower` is a TernaryTower.
template <typename Tower>
class DuursmaLee {
  using Fq = typename Tower::Fq;
  using Fq6 = typename Tower::Fq6;
  using Point = AffinePoint<Fq>;

 public:
  // Algorithm 2: 15 m products.
  static Fq6 Plain(const Point& p, const Point& q) {
    Lines lines(p, q);
    Fq6 f = Fq6::One();
    for (int i = 0; i < Tower::kM; ++i) f = lines.Next() * f;
    return Fq6::Select(p.identity | q.identity, Fq6::One(), f);
  }

  // Algorithm 3, which multiplies the lines in twos: 14 m - 17 products.
  static Fq6 Unrolled(const Point& p, const Point& q) {
    Lines lines(p, q);
    Fq6 f = lines.NextTwo();
    for (int i = 1; i < (Tower::kM - 1) / 2; ++i) f = f * lines.NextTwo();
    return Fq6::Select(p.identity | q.identity, Fq6::One(), lines.Next() * f);
  }

 private:
  // The m lines, from the cubes of p and the cube roots of q.
  class Lines {
   public:
    // The table of section 6.1. The i-th cube root is the (m - i)-th cube, so
    // cubing yields the roots in reverse order.
    Lines(const Point& p, const Point& q) : p_{p.x, p.y}, roots_(Tower::kM) {
      roots_[0] = {q.x, q.y};
      Coordinates cube = roots_[0];
      for (int i = Tower::kM - 1; i > 0; --i) roots_[i] = cube = cube.Cube();
    }

    [[gnu::noinline]] Line<Tower> Next() {
      p_ = p_.Cube();
      const Coordinates& q = roots_[step_++];
      return {AddSigned<Tower::kB>(p_.x + q.x, Fq::One()), p_.y * q.y};
    }

    Fq6 NextTwo() {
      const Line<Tower> first = Next();
      return first * Next();
    }

   private:
    struct Coordinates {
      Coordinates Cube() const { return {x.Cube(), y.Cube()}; }

      Fq x, y;
    };

    Coordinates p_;
    SecretVector<Coordinates> roots_;
    int step_ = 0;
  };
};

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_DUURSMA_LEE_H_
