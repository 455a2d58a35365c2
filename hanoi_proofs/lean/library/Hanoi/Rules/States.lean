import Hanoi.Rules.Words
/-!
# Rules for states, pegs and legal moves
-/
namespace Hanoi

namespace Equivalence

theorem can_move (s : State) (p q : Peg) : CanMove s p q ↔ top s p < top s q := by
  sorry

theorem in_neighbours (s t : State) :
    t ∈ neighbours s ↔ len t = len s ∧ ∃ i ∈ range 0 (len s), item s i ≠ item t i ∧
      ∀ j ∈ range 0 (len s), j ≠ i → item s j = item t j ∧ (j < i → item s j ≠ item s i ∧ item s j ≠ item t i) := by
  sorry

theorem some_neighbour (s : State) (P : State → Prop) :
    (∃ t ∈ neighbours s, P t) ↔ ∃ t ∈ states (len s), t ∈ neighbours s ∧ P t := by
  sorry

theorem on_a_given_peg (s : State) (n i : Number) (p : Peg) (state : s ∈ states n) (_ : Constant p) :
    item s i = p ↔ On s i p := by
  sorry

theorem a_given_peg_holds (s : State) (n i : Number) (p : Peg) (state : s ∈ states n) (_ : Constant p) :
    p = item s i ↔ On s i p := by
  sorry

theorem disks_rise (n : Number) : Rising (disks n) ↔ True := by
  sorry

end Equivalence

namespace Simplification

theorem size_of_variable (s : State) (n : Number) (state : s ∈ states n) (unary : Unary n) : len s = n := by
  sorry

theorem size_of_tower (p : Peg) (n : Number) (natural : Natural n) : len (tower p n) = n := by
  sorry

theorem size_after_move (s : State) (p q : Peg) : len (after s p q) = len s := by
  sorry

theorem size_without_largest (s : State) : len (without_largest s) = max 0 (len s - 1) := by
  sorry

theorem peg_of_disk (s : State) (d : Number) : peg s d = item s (d - 1) := by
  sorry

theorem item_of_disks (n i : Number) (inside : Natural i ∧ i < n) : item (disks n) i = i + 1 := by
  sorry

theorem item_of_tower (p : Peg) (n i : Number) (inside : Whole n ∧ 0 ≤ i ∧ i < n) : item (tower p n) i = p := by
  sorry

theorem item_after_move (s : State) (p q : Peg) (i : Number) (inside : Natural i ∧ i < len s) :
    item (after s p q) i = if top s p = i + 1 then q else item s i := by
  sorry

theorem item_without_largest (s : State) (i : Number) (inside : 0 ≤ i ∧ i + 1 < len s) :
    item (without_largest s) i = item s i := by
  sorry

theorem disks_of_stack (s : State) (p : Peg) : stack s p = filter (disks (len s)) fun d => peg s d = p := by
  sorry

theorem top_of_stack (s : State) (p : Peg) : top s p = minimum (stack s p ++ [len s + 1]) := by
  sorry

theorem neighbours_in_order (s : State) :
    neighbours s =
      map (filter [(a, b), (a, c), (b, a), (b, c), (c, a), (c, b)] fun arc => CanMove s arc.1 arc.2)
        fun arc => after s arc.1 arc.2 := by
  sorry

end Simplification

namespace Naming

theorem peg_by_cases (s : State) (i : Number) (p : Peg) (case : p ∈ pegs) (value : On s i p) : item s i = p := by
  sorry

theorem distance_of_states (s t : State) (k : Number) (binary : Binary k) (value : IsDistance s t k) :
    distance s t = k := by
  sorry

end Naming

namespace Fallback

theorem position_of_disk (s : State) (n i j : Number) (p : Peg) (state : s ∈ states n) (unary : Unary j)
    (value : j = i) : On s i p ↔ On s j p := by
  sorry

theorem goal_of_distance (s t u : State) (n k : Number) (known : s ∈ states n) (state : u ∈ states n) (value : u = t) :
    IsDistance s t k ↔ IsDistance s u k := by
  sorry

theorem start_of_distance (s t u : State) (k : Number) (state : u ∈ states (len s)) (value : u = s) :
    IsDistance s t k ↔ IsDistance u t k := by
  sorry

end Fallback

end Hanoi
