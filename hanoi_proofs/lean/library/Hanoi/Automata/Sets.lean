import Hanoi.Automata.ProjectionCheck
/-!
# What the check of a projection says about one node

The check keeps sets of states as the bits of a number. This file turns its tests into statements
about members, for `Projection.lean`.
-/
namespace Hanoi.Automata.Projection
variable {projection : Projection} {side : Bool} {first node offset next : Nat}

/-- A state of the source is in the set of a node. -/
def Has (projection : Projection) (node state : Nat) : Prop :=
  ∃ index < projection.memberCount node, entry (projection.members node) index = state

/-- Some member of a node's set leads to the state `next` in this column, with some hidden digit. -/
def Leads (projection : Projection) (node column next : Nat) : Prop :=
  ∃ state, projection.Has node state ∧ ∃ digit < projection.base, projection.move state column digit = next

private theorem testBit_single {place other : Nat} : (Nat.shiftLeft 1 place).testBit other = true ↔ place = other := by
  show (1 <<< place).testBit other = true ↔ _
  simp [Nat.one_shiftLeft, Nat.testBit_two_pow]

private theorem testBit_shifted {bits shift place : Nat} :
    (Nat.shiftLeft bits shift).testBit place = true ↔ shift ≤ place ∧ bits.testBit (place - shift) = true := by
  show (bits <<< shift).testBit place = true ↔ _
  simp

private theorem same_place {state other offset otherOffset width : Nat} (small : offset < width)
    (otherSmall : otherOffset < width) (same : state * width + offset = other * width + otherOffset) :
    state = other ∧ offset = otherOffset := by
  have remainders := congrArg (· % width) same
  simp only [Nat.mul_add_mod_self_right, Nat.mod_eq_of_lt small, Nat.mod_eq_of_lt otherSmall] at remainders
  exact ⟨Nat.eq_of_mul_eq_mul_right (show 0 < width by omega) (by omega), remainders⟩

theorem testBit_actual (small : offset < projection.bandWidth) :
    (projection.actual first node).testBit (next * projection.bandWidth + offset) = true ↔
      projection.Leads node (first + offset) next := by
  simp only [actual, successors, force_eq, testBit_unionBelow, testBit_single]
  constructor
  · intro ⟨index, listed, otherOffset, otherSmall, digit, isDigit, same⟩
    obtain ⟨rfl, rfl⟩ := same_place otherSmall small same
    exact ⟨_, ⟨index, listed, rfl⟩, digit, isDigit, rfl⟩
  · rintro ⟨_, ⟨index, listed, rfl⟩, digit, isDigit, rfl⟩
    exact ⟨index, listed, offset, small, digit, isDigit, rfl⟩

theorem testBit_claimed (small : offset < projection.bandWidth) :
    (projection.claimed first node).testBit (next * projection.bandWidth + offset) = true ↔
      projection.Has (entry (projection.row node) (first + offset)) next := by
  simp only [claimed, force_eq, testBit_unionBelow, testBit_shifted (bits := projection.spread _)]
  simp only [spread, testBit_unionBelow, testBit_single, Nat.mul_eq, Nat.add_eq]
  constructor
  · intro ⟨otherOffset, otherSmall, fits, index, listed, same⟩
    obtain ⟨rfl, rfl⟩ := same_place otherSmall small (Nat.eq_add_of_sub_eq fits same.symm).symm
    exact ⟨index, listed, rfl⟩
  · rintro ⟨index, listed, rfl⟩
    exact ⟨offset, small, by omega, index, listed, by omega⟩

/-- The transition of the certificate from a node in a column is right for the side. -/
structure RightTransition (projection : Projection) (side : Bool) (node column : Nat) : Prop where
  listed : entry (projection.row node) column < projection.size
  state : projection.state (entry (projection.row node) column) =
    entry (projection.result.row (projection.state node)) (entry projection.resultColumns column)
  only_reached : side = true →
    ∀ next, projection.Has (entry (projection.row node) column) next → projection.Leads node column next
  all_reached : side = false →
    ∀ next, projection.Leads node column next → projection.Has (entry (projection.row node) column) next

theorem of_checkBand (check : projection.checkBand side first node = true) (small : offset < projection.bandWidth) :
    projection.RightTransition side node (first + offset) := by
  simp only [checkBand, force_eq, and_then_eq, Bool.and_eq_true, allBelow_iff, Nat.ble_eq, Nat.beq_eq] at check
  have ⟨listed, state⟩ := check.left offset small
  have bits (next : Nat) := congrArg (·.testBit (next * projection.bandWidth + offset)) check.right
  refine ⟨listed, state, ?_, ?_⟩
  · rintro rfl next
    rw [← testBit_claimed small, ← testBit_actual small]
    simpa using bits next
  · rintro rfl next
    rw [← testBit_claimed small, ← testBit_actual small]
    simpa using bits next

theorem of_checkAnswer (check : projection.checkAnswer side node = true)
    (answer : projection.result.accepting (projection.state node) = side) :
    (∃ state, projection.Has node state ∧ projection.source.accepting state = true) ↔ side = true := by
  have rejects : projection.allReject node = true ↔
      ¬ ∃ state, projection.Has node state ∧ projection.source.accepting state = true := by
    have negated (accepts : Bool) : (Bool.rec true false accepts : Bool) = !accepts := by cases accepts <;> rfl
    simp [allReject, Has, negated]
  rw [checkAnswer, sameBool_iff.mpr answer] at check
  rw [← Classical.not_not (a := ∃ _, _), ← rejects]
  generalize projection.allReject node = rejected at check
  cases rejected <;> cases side <;> simp at check ⊢

/-- If all tasks pass, then every transition is right, and the answer at every node has been checked. -/
theorem of_tasks (tasks : Passed (projection.checkTask side) (projection.bands * projection.size))
    (listed : node < projection.size) {column : Nat} (isColumn : column < projection.bands * projection.bandWidth) :
    projection.RightTransition side node column ∧ projection.checkAnswer side node = true := by
  have passed (band : Nat) (isBand : band < projection.bands) :
      projection.checkBand side (band * projection.bandWidth) node = true ∧
        (Bool.rec true (projection.checkAnswer side node) (Nat.beq (band * projection.bandWidth) 0) : Bool) = true := by
    have beforeNextBand : band * projection.size + node < (band + 1) * projection.size := by
      rw [Nat.succ_mul]
      omega
    have isTask := Nat.lt_of_lt_of_le beforeNextBand (Nat.mul_le_mul_right _ isBand)
    have remainder : Nat.mod (band * projection.size + node) projection.size = node :=
      Nat.mul_add_mod_of_lt listed
    have quotient : Nat.div (band * projection.size + node) projection.size = band :=
      Nat.div_eq_of_lt_le (by omega) beforeNextBand
    simpa only [checkTask, force_eq, and_then_eq, Bool.and_eq_true, remainder, quotient, Nat.mul_eq]
      using tasks.holds _ isTask
  have wide : 0 < projection.bandWidth := Nat.pos_of_lt_mul_left isColumn
  have isBand : column / projection.bandWidth < projection.bands := (Nat.div_lt_iff_lt_mul wide).mpr isColumn
  constructor
  · rw [← Nat.div_add_mod' column projection.bandWidth]
    exact of_checkBand (passed _ isBand).left (Nat.mod_lt _ wide)
  · have firstBand := (passed 0 (Nat.zero_lt_of_lt isBand)).right
    rwa [Nat.zero_mul] at firstBand

end Hanoi.Automata.Projection
