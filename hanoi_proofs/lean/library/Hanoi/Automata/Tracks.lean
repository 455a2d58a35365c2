import Hanoi.Automata.TracksCheck
/-!
# What the checks on joint tracks mean

The values of the joint tracks are a function from positions to numbers. The main results are
`tracks_induction`, `reads_of_canRead` and `allLetters_sound`.
-/
namespace Hanoi.Automata
variable {ternary count : Nat} {positions : List Nat}

theorem baseOf_bounds (ternary track : Nat) : 2 ≤ baseOf ternary track ∧ baseOf ternary track ≤ 3 := by
  have unfolded : baseOf ternary track = 2 + ternary >>> track % 2 := rfl
  omega

theorem baseOf_pos (ternary track : Nat) : 0 < baseOf ternary track :=
  Nat.lt_of_lt_of_le (by decide) (baseOf_bounds ternary track).left

/-- The last digit on each track. -/
def lastDigit (ternary : Nat) (value : Nat → Nat) (track : Nat) : Nat :=
  value track % baseOf ternary track

/-- Each track without its last digit. -/
def shorter (ternary : Nat) (value : Nat → Nat) (track : Nat) : Nat :=
  value track / baseOf ternary track

/-- What holds when the first tracks are zero, and still holds when each gets one more digit, always holds. -/
theorem tracks_induction (ternary count : Nat) {motive : (Nat → Nat) → Prop}
    (start : ∀ value, (∀ track < count, value track = 0) → motive value)
    (step : ∀ value, motive (shorter ternary value) → motive value) (value : Nat → Nat) : motive value := by
  have ⟨bound, bounded⟩ : ∃ bound, ∀ track < count, value track ≤ bound := by
    clear start
    induction count with
    | zero => exact ⟨0, nofun⟩
    | succ count ih =>
      have ⟨bound, bounded⟩ := ih
      refine ⟨bound + value count, Nat.forall_lt_succ_right.mpr ⟨fun track below => ?_, by omega⟩⟩
      exact Nat.le_add_right_of_le (bounded track below)
  induction bound generalizing value with
  | zero => exact start value fun track below => Nat.le_zero.mp (bounded track below)
  | succ bound ih =>
    refine step value (ih _ fun track below => ?_)
    have small := bounded track below
    have halved : shorter ternary value track ≤ value track / 2 :=
      Nat.div_le_div_left (baseOf_bounds ternary track).left (by decide)
    omega

/-! ## One automaton -/

theorem pick_eq_map (positions : List Nat) (value : Nat → Nat) : pick positions value = positions.map value := by
  induction positions with
  | nil => rfl
  | cons position positions ih => exact congrArg (value position :: ·) ih

theorem letterAt_cons (position : Nat) (digit : Nat → Nat) :
    letterAt ternary (position :: positions) digit =
      digit position + baseOf ternary position * letterAt ternary positions digit := rfl

theorem letterAt_eq (digit : Nat → Nat) :
    letterAt ternary positions digit = letter (positions.map (baseOf ternary)) (positions.map digit) := by
  induction positions with
  | nil => rfl
  | cons position positions ih => simp [letterAt_cons, ih]

theorem letterAt_congr {digit other : Nat → Nat} (same : ∀ position ∈ positions, digit position = other position) :
    letterAt ternary positions digit = letterAt ternary positions other := by
  rw [letterAt_eq, letterAt_eq, List.map_congr_left same]

theorem letterAt_zero {digit : Nat → Nat} (zero : ∀ position ∈ positions, digit position = 0) :
    letterAt ternary positions digit = 0 := by
  rw [letterAt_eq, List.map_congr_left zero]
  simpa only [zeros, List.map_map, Function.comp_def] using letter_zeros (positions.map (baseOf ternary))

theorem of_basesMatch {bases : List Nat} (check : basesMatch ternary count positions bases = true) :
    bases = positions.map (baseOf ternary) ∧ ∀ position ∈ positions, position < count := by
  induction positions generalizing bases with
  | nil =>
    cases bases
    · simp
    · contradiction
  | cons position positions ih =>
    cases bases with
    | nil => contradiction
    | cons base bases =>
      have unfolded : (Nat.ble (position + 1) count and_then Nat.beq base (baseOf ternary position)
          and_then basesMatch ternary count positions bases) = true := check
      simp only [and_then_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at unfolded
      obtain ⟨below, rfl, rest⟩ := unfolded
      obtain ⟨rfl, allBelow⟩ := ih rest
      exact ⟨rfl, List.forall_mem_cons.mpr ⟨below, allBelow⟩⟩

/-- The entry of a table for the last letter of the tracks at some positions. -/
noncomputable def lastEntry (ternary : Nat) (positions : List Nat) (entries : Nat) (value : Nat → Nat) : Nat :=
  entry entries (letterAt ternary positions (lastDigit ternary value))

/-- An automaton that is given the tracks at some positions moves in step with all the joint tracks. -/
structure Reads (ternary count : Nat) (A : Automaton) (positions : List Nat) : Prop where
  below : ∀ position ∈ positions, position < count
  start : ∀ value, (∀ track < count, value track = 0) → A.state (pick positions value) = 0
  step : ∀ value, A.state (pick positions value) =
    entry (A.row (A.state (pick positions (shorter ternary value)))) (lastEntry ternary positions A.columns value)

theorem reads_of_canRead {A : Automaton} (check : canRead ternary count A positions = true) :
    Reads ternary count A positions := by
  simp only [canRead, and_then_eq, Bool.and_eq_true] at check
  have ⟨bases, below⟩ := of_basesMatch check.right
  refine ⟨below, fun value zero => ?_, fun value => ?_⟩
  · have allZero : pick positions value = zeros A.bases := by
      rw [pick_eq_map, bases, zeros, List.map_map]
      exact List.map_congr_left fun position listed => zero position (below position listed)
    rw [allZero, A.state_zeros]
  · have proper : ProperBases A.bases := by
      rw [bases, ProperBases, List.forall_mem_map]
      exact fun position _ => (baseOf_bounds ternary position).left
    rw [A.state_step proper check.left (by simp [pick_eq_map, bases])]
    simp only [Automaton.column, lastEntry, letterAt_eq, pick_eq_map, bases, withoutLastDigits, lastDigits,
      List.zipWith_map, List.zipWith_self]
    rfl

/-! ## All letters -/

/-- The digits on the first `count` tracks, and zero on the others. -/
def firstDigits (count : Nat) (digit : Nat → Nat) (track : Nat) : Nat :=
  if track < count then digit track else 0

theorem letterAt_one_more_track (track : Nat) (digit : Nat → Nat) :
    letterAt ternary positions (firstDigits (track + 1) digit) =
      digit track * stride ternary positions track + letterAt ternary positions (firstDigits track digit) := by
  induction positions with
  | nil => rfl
  | cons position positions ih =>
    have unfolded : stride ternary (position :: positions) track =
        Bool.rec (baseOf ternary position * stride ternary positions track)
          (baseOf ternary position * stride ternary positions track + 1) (Nat.beq position track) := rfl
    rw [letterAt_cons, letterAt_cons, ih, unfolded, Nat.mul_add, Nat.mul_left_comm]
    cases same : Nat.beq position track
    · have different := Nat.ne_of_beq_eq_false same
      simp only [firstDigits, show position < track + 1 ↔ position < track by omega]
      omega
    · obtain rfl := Nat.eq_of_beq_eq_true same
      simp only [firstDigits, Nat.lt_add_one, Nat.lt_irrefl, if_true, if_false, Nat.mul_add]
      omega

theorem testBit_mask (value : Nat → Nat) {bit : Nat} (small : bit < 16) :
    (mask ternary positions count).testBit
      (16 * letterAt ternary positions (firstDigits count (lastDigit ternary value)) + bit) = true := by
  induction count with
  | zero =>
    rw [letterAt_zero (digit := firstDigits 0 _) fun _ _ => rfl]
    exact (Nat.testBit_two_pow_sub_one 16 _).trans (by simpa using small)
  | succ track ih =>
    refine testBit_unionBelow.mpr ⟨lastDigit ternary value track, Nat.mod_lt _ (baseOf_pos _ _), ?_⟩
    show (mask ternary positions track <<< (16 * (_ * _))).testBit _ = true
    rw [letterAt_one_more_track, Nat.testBit_shiftLeft, Nat.mul_add, Nat.add_assoc, Nat.add_sub_cancel_left, ih]
    simp

theorem entry_restrict (track entries : Nat) (value : Nat → Nat) :
    entry (restrict ternary positions track (lastDigit ternary value track) entries)
        (letterAt ternary positions (firstDigits track (lastDigit ternary value))) =
      entry entries (letterAt ternary positions (firstDigits (track + 1) (lastDigit ternary value))) := by
  refine Nat.eq_of_testBit_eq fun bit => ?_
  show (entry (entries >>> (16 * (_ * _)) &&& _) _).testBit bit = _
  simp only [entry_eq, Nat.testBit_mod_two_pow _ 16, Nat.testBit_shiftRight, Nat.testBit_and]
  by_cases small : bit < 16
  · rw [testBit_mask value small, letterAt_one_more_track, Nat.mul_add, Nat.add_assoc, Bool.and_true]
  · simp [small]

/-- If all letters pass a test, then so does the last letter of any values. -/
theorem allLetters_sound {positions₁ positions₂ positions₃ positions₄ : List Nat} {table₁ table₂ table₃ table₄ : Nat}
    {test : Nat → Nat → Nat → Nat → Bool}
    (check : allLetters ternary positions₁ positions₂ positions₃ positions₄ test count
      table₁ table₂ table₃ table₄ = true)
    (below₁ : ∀ position ∈ positions₁, position < count) (below₂ : ∀ position ∈ positions₂, position < count)
    (below₃ : ∀ position ∈ positions₃, position < count) (below₄ : ∀ position ∈ positions₄, position < count)
    (value : Nat → Nat) :
    test (lastEntry ternary positions₁ table₁ value) (lastEntry ternary positions₂ table₂ value)
      (lastEntry ternary positions₃ table₃ value) (lastEntry ternary positions₄ table₄ value) = true := by
  have onlyFirst {positions : List Nat} (below : ∀ position ∈ positions, position < count) (entries : Nat) :
      lastEntry ternary positions entries value =
        entry entries (letterAt ternary positions (firstDigits count (lastDigit ternary value))) :=
    congrArg (entry entries) (letterAt_congr fun position listed => (if_pos (below position listed)).symm)
  rw [onlyFirst below₁, onlyFirst below₂, onlyFirst below₃, onlyFirst below₄]
  clear onlyFirst below₁ below₂ below₃ below₄
  induction count generalizing table₁ table₂ table₃ table₄ with
  | zero =>
    simp only [letterAt_zero (digit := firstDigits 0 _) fun _ _ => rfl]
    exact check
  | succ track ih =>
    have chosen := allBelow_iff.mp check (lastDigit ternary value track) (Nat.mod_lt _ (baseOf_pos _ _))
    rw [force_eq, force_eq, force_eq, force_eq] at chosen
    simpa only [entry_restrict] using ih chosen

theorem descending_below (count : Nat) : ∀ position ∈ descending count, position < count := by
  induction count with
  | zero => nofun
  | succ count ih =>
    exact List.forall_mem_cons.mpr ⟨Nat.lt_add_one count, fun position listed => Nat.lt_succ_of_lt (ih position listed)⟩

end Hanoi.Automata
