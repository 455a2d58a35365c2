import Hanoi.Automata.Dot
import Hanoi.Automata.LinearCheck
import Hanoi.Automata.Tracks
/-!
# The check of a linear atom is sound

Whatever has been read, the sum lies in the interval of a node that has the automaton's state.
-/
namespace Hanoi.Automata

@[simp] theorem infiniteOr_iff {intervalEnd : Nat} {condition : Bool} :
    infiniteOr intervalEnd condition = true ↔ intervalEnd = 0 ∨ condition = true := by
  cases intervalEnd <;> simp [infiniteOr, Nat.beq]

@[simp] theorem finiteAnd_iff {intervalEnd : Nat} {condition : Bool} :
    finiteAnd intervalEnd condition = true ↔ 1 ≤ intervalEnd ∧ condition = true := by
  simp [finiteAnd]

theorem binary_eq (factors : List Int) : binary factors = List.replicate factors.length 2 := by
  induction factors with
  | nil => rfl
  | cons factor factors ih => exact congrArg (2 :: ·) ih

theorem dot_zeros (factors : List Int) : dot factors (zeros (binary factors)) = 0 := by
  induction factors with
  | nil => rfl
  | cons factor factors ih =>
    show factor * (0 : Nat) + dot factors (zeros (binary factors)) = 0
    simp [ih]

/-- One more digit of each value doubles the sum, and adds the letter's share. -/
theorem dot_step {factors : List Int} {values : List Nat} (length : values.length = factors.length) :
    dot factors values + greatestLoss factors =
      2 * dot factors (withoutLastDigits (binary factors) values) + gain factors (lastDigits (binary factors) values) := by
  induction factors generalizing values with
  | nil => rfl
  | cons factor factors ih =>
    obtain ⟨value, values, rfl⟩ := List.exists_cons_of_length_eq_add_one length
    have rest := ih (Nat.succ.inj length)
    have split : factor * value = 2 * (factor * (value / 2 : Nat)) + factor * (value % 2 : Nat) := by
      rw [Int.mul_left_comm, ← Int.mul_add]
      congr 1
      omega
    show factor * value + dot factors values + ((-factor).toNat + greatestLoss factors : Nat) =
      2 * (factor * (value / 2 : Nat) + dot factors (withoutLastDigits (binary factors) values)) +
        ((Bool.rec factor.toNat (-factor).toNat (Nat.beq (value % 2) 0) : Nat) +
          gain factors (lastDigits (binary factors) values) : Nat)
    rcases Nat.mod_two_eq_zero_or_one value with digit | digit
    all_goals
      simp only [digit, Nat.beq] at split ⊢
      omega

theorem nth_eq (values : List Nat) (position : Nat) : nth values position = values.getD position 0 := by
  induction values generalizing position with
  | nil => rfl
  | cons value values ih =>
    cases position
    · rfl
    · exact ih _

/-- On binary tracks, an operation on the digits of a list is the same as that on each track. -/
theorem nth_zipWith_binary {factors : List Int} {values : List Nat} (length : values.length = factors.length)
    (operation : Nat → Nat → Nat) (keepsZero : operation 2 0 = 0) :
    nth (List.zipWith operation (binary factors) values) = fun track => operation (baseOf 0 track) (nth values track) := by
  funext track
  have two : baseOf 0 track = 2 := by
    show 2 + 0 >>> track % 2 = 2
    simp
  by_cases inside : track < values.length
  · simp [nth_eq, two, binary_eq, ← length, inside]
  · simp [nth_eq, two, binary_eq, ← length, inside, keepsZero]

namespace Linear

/-- A sum lies in the interval of a node. -/
def Contains (linear : Linear) (node : Nat) (sum : Int) : Prop :=
  (linear.low node = 0 ∨ linear.low node ≤ sum + linear.offset) ∧
    (linear.high node = 0 ∨ sum + linear.offset ≤ linear.high node)

theorem of_checkAnswer {linear : Linear} {relation : Relation} {bound sum : Int} {node : Nat} {answer : Bool}
    (positive : 1 ≤ linear.shiftedBound bound)
    (check : checkAnswer relation (linear.shiftedBound bound) (linear.low node) (linear.high node) answer = true)
    (contains : linear.Contains node sum) : answer = true ↔ relation.Holds sum bound := by
  have shifted : linear.shiftedBound bound = (bound + linear.offset).toNat := rfl
  have either (left right : Bool) : (Bool.rec right true left : Bool) = (left || right) := by cases left <;> rfl
  unfold Contains at contains
  cases relation <;> cases answer
  all_goals
    simp [checkAnswer, either] at check
    simp only [Relation.Holds, Bool.false_eq_true, false_iff, true_iff]
    omega

/--
If a certificate passes the check, its result accepts exactly when the sum is in the relation to the bound.
The nodes below `checked` have been checked in earlier theorems.
-/
theorem sound (linear : Linear) (factors : List Int) (relation : Relation) (bound : Int) {checked : Nat}
    (earlier : Passed (linear.checkNode factors relation bound) checked)
    (check : linear.check factors relation bound checked = true)
    (values : List Nat) (length : values.length = factors.length) :
    linear.result.Accepts (pick linear.positions (nth values)) ↔ relation.Holds (dot factors values) bound := by
  simp only [Linear.check, checkStart, and_then_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq, infiniteOr_iff] at check
  obtain ⟨positive, ⟨fits, nonempty, startState, startLow, startHigh, letters⟩, lastBlock⟩ := check
  have result := reads_of_canRead fits
  have nodes := (earlier.more lastBlock).holds
  simp only [checkNode, force_eq, and_then_eq, Bool.and_eq_true, allBelow_iff, Nat.ble_eq, Nat.beq_eq,
    infiniteOr_iff, finiteAnd_iff, Nat.add_eq, Nat.mul_eq] at nodes
  have proper : ProperBases (binary factors) := by simp [ProperBases, binary_eq]
  have tracks : (binary factors).length = factors.length := by simp [binary_eq]
  have reached : ∃ node < linear.size, linear.Contains node (dot factors values) ∧
      linear.state node = linear.result.state (pick linear.positions (nth values)) := by
    refine digits_induction proper ?_ ?_ values (length.trans tracks.symm)
    · refine ⟨0, nonempty, ?_, ?_⟩
      · rw [dot_zeros, Contains]
        omega
      · rw [startState, result.start]
        intro track below
        simp [nth_eq, zeros, binary_eq, below]
    · intro values length ⟨node, listed, contains, state⟩
      have columns := allDigits_lastDigits proper length letters
      simp only [force_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at columns
      obtain ⟨isColumn, gains, resultColumn⟩ := columns
      obtain ⟨nextListed, nextState, nextLow, nextHigh⟩ := (nodes node listed).right _ isColumn
      rw [tracks] at length
      refine ⟨_, nextListed, ?_, ?_⟩
      · have sum := dot_step length
        unfold Contains at contains ⊢
        omega
      · rw [nextState, state, resultColumn, result.step (nth values), withoutLastDigits, lastDigits]
        rw [nth_zipWith_binary length _ rfl, nth_zipWith_binary length _ rfl]
        rfl
  obtain ⟨node, listed, contains, state⟩ := reached
  rw [Automaton.accepts_iff, ← state]
  exact of_checkAnswer positive (nodes node listed).left contains

end Linear
end Hanoi.Automata
