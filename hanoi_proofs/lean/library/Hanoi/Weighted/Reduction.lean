import Hanoi.Weighted.Weighted
/-!
# Replacing a weighted automaton by a smaller one

A certificate gives each reachable state of the large automaton an image: a combination of states of the small
one that behaves as it does. The check is that the start, the steps and the final values agree with the images.
-/
namespace Hanoi.Weighted
open Automata Combination

variable {bases values : List Nat} {x : Number}

/-- An automaton that is written out. `rows` has a list for each state, with the successors for each letter. -/
noncomputable def table (bases : List Nat) (start : Combination Nat) (rows : List (List (Combination Nat)))
    (outs : List Number) : Weighted Nat where
  start := start
  step digits state := force state fun q => force (letter bases digits) fun column => (rows.getD q []).getD column []
  out state := force state fun q => outs.getD q 0

/-- The reachable states of a large automaton, each with its image. -/
abbrev Images := List ((Nat × Nat) × Combination Nat)

noncomputable def find (images : Images) (p q : Nat) : Option (Combination Nat) :=
  List.rec
    none
    (fun entry _ rest => Bool.rec rest (some entry.2) (Nat.beq p entry.1.1 and_then Nat.beq q entry.1.2))
    images

theorem mem_of_find {images : Images} {p q : Nat} {image : Combination Nat} (found : find images p q = some image) :
    ((p, q), image) ∈ images := by
  induction images with
  | nil => cases found
  | cons entry images ih =>
    change Bool.rec (motive := fun _ => Option _) (find images p q) (some entry.2)
      (Nat.beq p entry.1.1 and_then Nat.beq q entry.1.2) = _ at found
    rw [and_then_eq] at found
    cases here : (Nat.beq p entry.1.1 && Nat.beq q entry.1.2) <;> rw [here] at found
    · exact List.mem_cons_of_mem _ (ih found)
    · simp only [Bool.and_eq_true, Nat.beq_eq] at here
      cases found
      simp [here]

noncomputable def imageOf (images : Images) (state : Nat × Nat) : Option (Combination Nat) :=
  force state.1 fun p => force state.2 fun q => find images p q

/-- Tests that each state of `large` has an image, and that those add up to `small`. -/
noncomputable def mapsTo (images : Images) (large : Combination (Nat × Nat)) (small : Combination Nat) : Bool :=
  allItems large (fun entry => (imageOf images entry.1).isSome) and_then
    same (bind large fun state => (imageOf images state).getD []) small

theorem total_of_mapsTo {images : Images} {large : Combination (Nat × Nat)} {small : Combination Nat}
    {f : Nat × Nat → Number} {g : Nat → Number} (maps : mapsTo images large small = true)
    (agree : ∀ entry ∈ images, f entry.1 = total entry.2 g) : total large f = total small g := by
  rw [mapsTo, and_then_eq, Bool.and_eq_true, allItems_iff] at maps
  rw [← total_of_same maps.right, total_bind]
  refine total_congr fun entry present => ?_
  obtain ⟨image, found⟩ := Option.isSome_iff_exists.mp (maps.left entry present)
  rw [found]
  rw [imageOf, force_eq, force_eq] at found
  exact agree _ (mem_of_find found)

noncomputable def reduces (bases : List Nat) (large : Weighted (Nat × Nat)) (small : Weighted Nat) (images : Images) :
    Bool :=
  mapsTo images large.start small.start and_then
    allItems images fun entry =>
      decide (large.out entry.1 = total entry.2 small.out) and_then
        allDigits bases fun digits => mapsTo images (large.step digits entry.1) (bind entry.2 (small.step digits))

/-- If the check passes, the small automaton gives what the large one gives. -/
theorem Gives.reduced (large : Weighted (Nat × Nat)) (small : Weighted Nat) (images : Images) (bases values : List Nat)
    (gives : large.Gives bases values x) (can_read : readable bases values = true)
    (check : reduces bases large small images = true) : small.Gives bases values x := by
  have ⟨proper, lengths⟩ := readable_iff.mp can_read
  simp only [reduces, and_then_eq, Bool.and_eq_true, allItems_iff, decide_eq_true_eq] at check
  obtain ⟨start, states⟩ := check
  have agree (length : Nat) (values : List Nat) (lengths : values.length = bases.length) (f : Nat × Nat → Number)
      (g : Nat → Number) (final : ∀ entry ∈ images, f entry.1 = total entry.2 g) :
      large.run bases length values f = small.run bases length values g := by
    induction length generalizing values f g with
    | zero => exact total_of_mapsTo start final
    | succ length ih =>
      refine ih _ (length_withoutLastDigits lengths) _ _ fun entry present => ?_
      have maps := allDigits_lastDigits proper lengths (states entry present).right
      rw [total_of_mapsTo maps final, total_bind]
  refine ⟨gives.eventually.imp fun length same => ?_⟩
  rw [← agree length values lengths large.out small.out fun entry present => (states entry present).left, same]

/-! ## The test for zero -/

/-- The automaton that has already read one leading zero on every track. -/
noncomputable def padded (W : Weighted Nat) (bases : List Nat) : Weighted Nat :=
  ⟨collected (bind W.start (W.step (zeros bases))), W.step, W.out⟩

theorem run_padded {W : Weighted Nat} {length : Nat} (fits : Fits bases length values) (f : Nat → Number) :
    (W.padded bases).run bases length values f = W.run bases (length + 1) values f := by
  induction length generalizing values f with
  | zero => simp [run, padded, show values = zeros bases from fits]
  | succ length ih => exact ih fits _

/-- Tests that no weight is left after this many leading zeros. -/
noncomputable def diesAfter (bases : List Nat) : Nat → Weighted Nat → Bool
  | 0, W => vanishes W.start
  | count + 1, W => diesAfter bases count (W.padded bases)

theorem Gives.zero {W : Weighted Nat} (count : Nat) (gives : W.Gives bases values x)
    (can_read : readable bases values = true) (check : diesAfter bases count W = true) : x = 0 := by
  have ⟨proper, lengths⟩ := readable_iff.mp can_read
  induction count generalizing W with
  | zero =>
    have nothing (length : Nat) (values : List Nat) (f : Nat → Number) : W.run bases length values f = 0 := by
      induction length generalizing values f with
      | zero => exact total_of_vanishes check f
      | succ length ih => exact ih _ _
    obtain ⟨least, same⟩ := gives.eventually
    rw [← same least (Nat.le_refl _), nothing]
  | succ count ih =>
    obtain ⟨least, later⟩ := (eventually_fits proper lengths).and gives.eventually
    refine ih ⟨least, fun length long => ?_⟩ check
    exact (run_padded (later length long).left _).trans (later (length + 1) (by omega)).right

/-- Two numbers are equal wherever their difference has been shown to vanish. -/
theorem equal_if {P : Prop} {_ : Decidable P} {x y : Number} (zero : (if P then x - y else 0) = 0) (holds : P) :
    x = y := by
  rw [if_pos holds] at zero
  grind

end Hanoi.Weighted
