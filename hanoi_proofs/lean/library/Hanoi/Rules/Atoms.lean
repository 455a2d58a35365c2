import Hanoi.Atoms.Ones
import Hanoi.Atoms.Relations
import Hanoi.Rules.Words
import Hanoi.Tables
/-!
# Rules that end in an automaton

The right side of a rule here names an automaton of `Tables.lean`, or else the property that a machine with
parameters decides. The parameters must be constants, and the proof brings the automaton for them.
-/
namespace Hanoi

-- Some hypotheses are there only to tell the exporter which tracks the variables have.
set_option linter.unusedVariables false

namespace Equivalence

theorem on_peg_a (s : State) (n i : Number) (state : s ∈ states n) (unary : Unary i) :
    On s i a ↔ Tables.on_a.Accepts [code s, power i] := by
  rw [Tables.on_a_accepts]
  exact Atoms.on_iff s i a

theorem on_peg_b (s : State) (n i : Number) (state : s ∈ states n) (unary : Unary i) :
    On s i b ↔ Tables.on_b.Accepts [code s, power i] := by
  rw [Tables.on_b_accepts]
  exact Atoms.on_iff s i b

theorem on_peg_c (s : State) (n i : Number) (state : s ∈ states n) (unary : Unary i) :
    On s i c ↔ Tables.on_c.Accepts [code s, power i] := by
  rw [Tables.on_c_accepts]
  exact Atoms.on_iff s i c

theorem is_distance (s t : State) (n k : Number) (start : s ∈ states n) (goal : t ∈ states n) (binary : Binary k) :
    IsDistance s t k ↔ Tables.distance.Accepts [code s, code t, nat k] := by
  rw [Tables.distance_accepts]
  exact Atoms.isDistance_iff ((mem_states.mp start).trans (mem_states.mp goal).symm) binary

theorem has_two_paths (s t : State) (n : Number) (start : s ∈ states n) (goal : t ∈ states n) :
    HasTwoPaths s t ↔ Tables.tied.Accepts [code s, code t] := by
  rw [Tables.tied_accepts]
  exact Atoms.hasTwoPaths_iff ((mem_states.mp start).trans (mem_states.mp goal).symm)

theorem is_common_bits (x y z : Number) (first : Binary x) (second : Binary y) (result : Binary z) :
    IsCommonBits x y z ↔ Tables.common_bits.Accepts [nat x, nat y, nat z] := by
  rw [Tables.common_bits_accepts]
  exact Atoms.isCommonBits_iff x y result

theorem ones_between (x m low high : Number) (binary : Binary x) (_ : Constant m) (_ : Constant low)
    (_ : Constant high) : OnesBetween x m low high ↔ Atoms.HasOnes m low high [nat x] :=
  Iff.rfl

end Equivalence

end Hanoi
