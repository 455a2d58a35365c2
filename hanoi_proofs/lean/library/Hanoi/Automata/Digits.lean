import Hanoi.Automata.Loops
/-!
# Lists of numbers, read one digit at a time

Each number in a list has a base of its own. The last digits of all the numbers together are a letter.
-/
namespace Hanoi.Automata

/-- The last digit of each value. -/
def lastDigits (bases values : List Nat) : List Nat :=
  List.zipWith (fun base value => value % base) bases values

/-- Each value without its last digit. -/
def withoutLastDigits (bases values : List Nat) : List Nat :=
  List.zipWith (fun base value => value / base) bases values

/-- A zero for each base. -/
def zeros (bases : List Nat) : List Nat :=
  bases.map fun _ => 0

@[simp] theorem lastDigits_nil (values : List Nat) : lastDigits [] values = [] := rfl

@[simp] theorem lastDigits_cons (base value : Nat) (bases values : List Nat) :
    lastDigits (base :: bases) (value :: values) = value % base :: lastDigits bases values := rfl

@[simp] theorem withoutLastDigits_nil (values : List Nat) : withoutLastDigits [] values = [] := rfl

@[simp] theorem withoutLastDigits_cons (base value : Nat) (bases values : List Nat) :
    withoutLastDigits (base :: bases) (value :: values) = value / base :: withoutLastDigits bases values := rfl

@[simp] theorem zeros_nil : zeros [] = [] := rfl

@[simp] theorem zeros_cons (base : Nat) (bases : List Nat) : zeros (base :: bases) = 0 :: zeros bases := rfl

@[simp] theorem lastDigits_zeros (bases : List Nat) : lastDigits bases (zeros bases) = zeros bases := by
  induction bases <;> simp [*]

@[simp] theorem withoutLastDigits_zeros (bases : List Nat) : withoutLastDigits bases (zeros bases) = zeros bases := by
  induction bases <;> simp [*]

/-- The number of the letter that has these digits. The first digit counts least. -/
noncomputable def letter (bases : List Nat) : List Nat → Nat :=
  List.rec
    (fun _ => nat_lit 0)
    (fun base _ rest digits =>
      List.rec (nat_lit 0) (fun digit others _ => Nat.add digit (Nat.mul base (rest others))) digits)
    bases

@[simp] theorem letter_nil (digits : List Nat) : letter [] digits = 0 := rfl

@[simp] theorem letter_cons (base digit : Nat) (bases digits : List Nat) :
    letter (base :: bases) (digit :: digits) = digit + base * letter bases digits := rfl

@[simp] theorem letter_zeros (bases : List Nat) : letter bases (zeros bases) = 0 := by
  induction bases <;> simp [*]

/-- Tests every list that has one digit for each base. -/
noncomputable def allDigits (bases : List Nat) : (List Nat → Bool) → Bool :=
  List.rec
    (fun test => test [])
    (fun base _ rest test => rest fun others => allBelow base fun digit => test (digit :: others))
    bases

/-- Every base is at least 2, so that taking away digits leads to zero. -/
def ProperBases (bases : List Nat) : Prop :=
  ∀ base ∈ bases, 2 ≤ base

theorem properBases_cons {base : Nat} {bases : List Nat} :
    ProperBases (base :: bases) ↔ 2 ≤ base ∧ ProperBases bases :=
  List.forall_mem_cons

theorem allDigits_lastDigits {bases values : List Nat} {test : List Nat → Bool} (proper : ProperBases bases)
    (length : values.length = bases.length) (passed : allDigits bases test = true) :
    test (lastDigits bases values) = true := by
  induction bases generalizing values test with
  | nil => exact passed
  | cons base bases ih =>
    obtain ⟨value, values, rfl⟩ := List.exists_cons_of_length_eq_add_one length
    have ⟨large, properRest⟩ := properBases_cons.mp proper
    have everyDigit := ih properRest (Nat.succ.inj length) passed
    exact allBelow_iff.mp everyDigit _ (Nat.mod_lt _ (by omega))

/-- Taking away the last digits makes the values smaller, unless they are all zero. -/
theorem zeros_or_smaller {bases values : List Nat} (proper : ProperBases bases)
    (length : values.length = bases.length) :
    values = zeros bases ∨ (withoutLastDigits bases values).sum < values.sum := by
  induction bases generalizing values with
  | nil => exact Or.inl (List.eq_nil_of_length_eq_zero length)
  | cons base bases ih =>
    obtain ⟨value, values, rfl⟩ := List.exists_cons_of_length_eq_add_one length
    have ⟨large, properRest⟩ := properBases_cons.mp proper
    rcases ih properRest (Nat.succ.inj length) with rfl | smaller
    · by_cases zero : value = 0
      · simp [zero]
      · have shrinks : value / base < value := Nat.div_lt_self (by omega) large
        simp [shrinks]
    · have atMost := Nat.div_le_self value base
      simp only [withoutLastDigits_cons, List.sum_cons]
      omega

/-- What holds for zeros, and still holds when each value gets one more digit, holds for all values. -/
@[elab_as_elim]
theorem digits_induction {bases : List Nat} (proper : ProperBases bases) {motive : List Nat → Prop}
    (start : motive (zeros bases))
    (step : ∀ values, values.length = bases.length → motive (withoutLastDigits bases values) → motive values)
    (values : List Nat) (length : values.length = bases.length) : motive values := by
  rcases zeros_or_smaller proper length with rfl | smaller
  · exact start
  · have shorter : (withoutLastDigits bases values).length = bases.length := by simp [withoutLastDigits, length]
    exact step values length (digits_induction proper start step _ shorter)
termination_by values.sum

end Hanoi.Automata
