import Hanoi.Automata.Digits
import Hanoi.Weighted.Combination
/-!
# Weighted automata

A weighted automaton reads lists of natural numbers as an automaton does, and gives a number. Counts, sums,
powers and linear recurrences are all of this kind, and so are their sums and products.
-/
namespace Hanoi
open Automata Combination

/-- `step` gives the successors of a state for a letter, and `out` gives the value of a state at the end. -/
structure Weighted (σ : Type) where
  start : Combination σ
  step : List Nat → σ → Combination σ
  out : σ → Number

namespace Weighted
variable {σ τ : Type} {bases values : List Nat} {W : Weighted σ} {x y : Number}

/-- Reads the last `length` digits of the values, and then adds up `f` over the states, with their weights. -/
noncomputable def run (W : Weighted σ) (bases : List Nat) : Nat → List Nat → (σ → Number) → Number
  | 0, _, f => total W.start f
  | length + 1, values, f =>
    W.run bases length (withoutLastDigits bases values) fun state => total (W.step (lastDigits bases values) state) f

theorem run_add (length : Nat) (f g : σ → Number) :
    W.run bases length values (fun state => f state + g state) =
      W.run bases length values f + W.run bases length values g := by
  induction length generalizing values f g <;> simp only [run, total_add, *]

theorem run_zero (length : Nat) : W.run bases length values (fun _ => 0) = 0 := by
  have doubled := run_add (W := W) (bases := bases) (values := values) length (fun _ => 0) (fun _ => 0)
  rw [Rat.add_zero] at doubled
  grind

/-! ## The value that an automaton gives -/

/-- `P` holds for every length from some length on. -/
def Eventually (P : Nat → Prop) : Prop := ∃ least, ∀ length, least ≤ length → P length

theorem Eventually.imp {P Q : Nat → Prop} (holds : Eventually P) (implies : ∀ length, P length → Q length) :
    Eventually Q :=
  holds.elim fun least later => ⟨least, fun length long => implies length (later length long)⟩

theorem Eventually.and {P Q : Nat → Prop} (first : Eventually P) (second : Eventually Q) :
    Eventually fun length => P length ∧ Q length := by
  obtain ⟨j, first⟩ := first
  obtain ⟨k, second⟩ := second
  exact ⟨j + k, fun length long => ⟨first length (by omega), second length (by omega)⟩⟩

theorem Eventually.all {α : Type} {items : List α} {P : α → Nat → Prop} (each : ∀ item ∈ items, Eventually (P item)) :
    Eventually fun length => ∀ item ∈ items, P item length := by
  induction items with
  | nil => exact ⟨0, fun _ _ => nofun⟩
  | cons item items ih =>
    rw [List.forall_mem_cons] at each
    exact (each.left.and (ih each.right)).imp fun _ => by simp

theorem eventually_below {base : Nat} (large : 2 ≤ base) (value : Nat) : Eventually fun length => value < base ^ length :=
  ⟨value, fun _ long => Nat.lt_of_le_of_lt long (Nat.lt_pow_self large)⟩

/-- The automaton gives `x` for the values, if they are written with enough leading zeros. -/
structure Gives (W : Weighted σ) (bases values : List Nat) (x : Number) : Prop where
  eventually : Eventually fun length => W.run bases length values W.out = x

theorem Gives.congr (same : x = y) (gives : W.Gives bases values y) : W.Gives bases values x :=
  same ▸ gives

/-! ## Values that fit into a length -/

/-- No value has more than `length` digits. -/
def Fits (bases : List Nat) : Nat → List Nat → Prop
  | 0, values => values = zeros bases
  | length + 1, values => Fits bases length (withoutLastDigits bases values)

theorem Fits.cons {base value length : Nat} (small : value < base ^ length) (fits : Fits bases length values) :
    Fits (base :: bases) length (value :: values) := by
  induction length generalizing value values with
  | zero => simp_all [Fits]
  | succ length ih => exact ih (Nat.div_lt_of_lt_mul (Nat.pow_succ' ▸ small)) fits

/-- There is a value for each base, and each base is at least 2. -/
def readable (bases values : List Nat) : Bool :=
  bases.all (Nat.ble 2) && Nat.beq values.length bases.length

theorem readable_iff : readable bases values = true ↔ ProperBases bases ∧ values.length = bases.length := by
  simp [readable, ProperBases]

theorem eventually_fits (proper : ProperBases bases) (lengths : values.length = bases.length) :
    Eventually fun length => Fits bases length values := by
  induction bases generalizing values with
  | nil =>
    obtain rfl := List.eq_nil_of_length_eq_zero lengths
    refine ⟨0, fun length _ => ?_⟩
    induction length with
    | zero => rfl
    | succ length ih => exact ih (Nat.zero_le _)
  | cons base bases ih =>
    obtain ⟨value, values, rfl⟩ := List.exists_cons_of_length_eq_add_one lengths
    have ⟨large, properRest⟩ := properBases_cons.mp proper
    have both := (eventually_below large value).and (ih properRest (Nat.succ.inj lengths))
    exact both.imp fun _ ⟨small, fits⟩ => fits.cons small

/-! ## Reading only some of the tracks -/

/-- The items at these positions. -/
def select (positions items : List Nat) : List Nat :=
  positions.map fun position => items.getD position 0

theorem select_zipWith (positions : List Nat) (f : Nat → Nat → Nat) (zero : f 0 0 = 0)
    (lengths : values.length = bases.length) :
    select positions (List.zipWith f bases values) = List.zipWith f (select positions bases) (select positions values) := by
  simp only [select, List.zipWith_map, List.zipWith_self]
  refine List.map_congr_left fun position _ => ?_
  by_cases inside : position < bases.length <;> simp [inside, lengths, zero]

theorem select_lastDigits (positions : List Nat) (lengths : values.length = bases.length) :
    select positions (lastDigits bases values) = lastDigits (select positions bases) (select positions values) :=
  select_zipWith positions _ rfl lengths

theorem select_withoutLastDigits (positions : List Nat) (lengths : values.length = bases.length) :
    select positions (withoutLastDigits bases values) =
      withoutLastDigits (select positions bases) (select positions values) :=
  select_zipWith positions _ rfl lengths

theorem length_withoutLastDigits (lengths : values.length = bases.length) :
    (withoutLastDigits bases values).length = bases.length := by
  simp [withoutLastDigits, lengths]

theorem Fits.select {length : Nat} (positions : List Nat) (lengths : values.length = bases.length)
    (fits : Fits bases length values) : Fits (select positions bases) length (select positions values) := by
  induction length generalizing values with
  | zero =>
    rw [Fits] at fits ⊢
    simp only [fits, Weighted.select, zeros, List.map_map]
    refine List.map_congr_left fun position _ => ?_
    by_cases inside : position < bases.length <;> simp [inside]
  | succ length ih =>
    rw [Fits, ← select_withoutLastDigits positions lengths]
    exact ih (length_withoutLastDigits lengths) fits

/-- Gives `next` a list of evaluated numbers, so that the kernel knows the call again. -/
noncomputable def forceAll {α : Type} (items : List Nat) : (List Nat → α) → α :=
  List.rec (fun next => next []) (fun item _ rest next => force item fun x => rest fun xs => next (x :: xs)) items

@[simp] theorem forceAll_eq {α : Type} (items : List Nat) (next : List Nat → α) : forceAll items next = next items := by
  induction items generalizing next with
  | nil => rfl
  | cons item items ih =>
    show (force item fun x => forceAll items fun xs => next (x :: xs)) = _
    rw [force_eq, ih]

/-- The automaton that gives the tracks at these positions to `W`. -/
noncomputable def on (W : Weighted σ) (positions : List Nat) : Weighted σ :=
  ⟨W.start, fun digits => forceAll (select positions digits) W.step, W.out⟩

theorem run_on (positions : List Nat) (lengths : values.length = bases.length) (length : Nat) (f : σ → Number) :
    (W.on positions).run bases length values f = W.run (select positions bases) length (select positions values) f := by
  induction length generalizing values f with
  | zero => rfl
  | succ length ih =>
    rw [run, run, ih (length_withoutLastDigits lengths), select_withoutLastDigits positions lengths]
    simp only [on, forceAll_eq, select_lastDigits positions lengths]

theorem Gives.on (positions bases values : List Nat) (lengths : values.length = bases.length)
    (gives : W.Gives (select positions bases) (select positions values) x) : (W.on positions).Gives bases values x :=
  ⟨gives.eventually.imp fun length same => (run_on positions lengths length _).trans same⟩

end Weighted
end Hanoi
