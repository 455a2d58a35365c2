import Hanoi.Rules.Words
import Hanoi.Tables
/-!
# Rules that end in an automaton
-/
namespace Hanoi

namespace Equivalence

theorem on_peg_a (s : State) (n i : Number) (state : s ∈ states n) (unary : Unary i) :
    On s i a ↔ Tables.on_a.Accepts [code s, power i] := by
  sorry

theorem on_peg_b (s : State) (n i : Number) (state : s ∈ states n) (unary : Unary i) :
    On s i b ↔ Tables.on_b.Accepts [code s, power i] := by
  sorry

theorem on_peg_c (s : State) (n i : Number) (state : s ∈ states n) (unary : Unary i) :
    On s i c ↔ Tables.on_c.Accepts [code s, power i] := by
  sorry

theorem is_distance (s t : State) (n k : Number) (start : s ∈ states n) (goal : t ∈ states n) (binary : Binary k) :
    IsDistance s t k ↔ Tables.distance.Accepts [code s, code t, nat k] := by
  sorry

theorem is_common_bits (x y z : Number) (first : Binary x) (second : Binary y) (result : Binary z) :
    IsCommonBits x y z ↔ Tables.common_bits.Accepts [nat x, nat y, nat z] := by
  sorry

end Equivalence

end Hanoi
