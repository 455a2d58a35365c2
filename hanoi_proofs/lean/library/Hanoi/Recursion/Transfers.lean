import Hanoi.Facts.Lists
import Hanoi.Puzzle.Moves
/-!
# Moves that take disks to a tower

The body of a recursive definition is followed on states of the form `tower r h ++ larger`, where the height `h` is
unknown and the few `larger` disks are written out. A recursive call moves the tower, with some of those disks. A move
that is written out takes one of the larger disks.
-/
namespace Hanoi

variable {α : Type} [Written α] {allowed : Peg × Peg → Bool} {xs ys : List α} {s t u : State} {A B : Prop}

/-- The moves are legal from `s`, and end at `t`. -/
abbrev Leads (allowed : Peg × Peg → Bool) (moves : List α) (s t : State) : Prop := play allowed moves s = some t

theorem leads_cons {written : α} {d : Number} {p q : Peg} (read : Written.read s written = ⟨d, p, q⟩) :
    Leads allowed (written :: xs) s t ↔
      (allowed (p, q) ∧ CanMove s p q ∧ d = top s p) ∧ Leads allowed xs (after s p q) t := by
  simp [Leads, play, read]

/-! ## Larger disks change nothing -/

theorem move_above_larger {p q : Peg} (legal : CanMove s p q) (larger : State) :
    CanMove (s ++ larger) p q ∧ top (s ++ larger) p = top s p ∧ after (s ++ larger) p q = after s p q ++ larger := by
  obtain ⟨different, smaller, rest, source_free, target_free, rfl⟩ := canMove_iff_append.mp legal
  refine ⟨canMove_iff_append.mpr ⟨different, smaller, rest ++ larger, source_free, target_free, by simp⟩, ?_, ?_⟩
  · simp [top_eq_idxOf, List.idxOf_append, source_free]
  · simp [after_append source_free]

/-- A written move means the same once larger disks are added, if it was legal without them. -/
class Local (α : Type) [Written α] : Prop where
  same : ∀ (s larger : State) (written : α), CanMove s (Written.read s written).source (Written.read s written).target →
    Written.read (s ++ larger) written = Written.read s written

instance : Local Move := ⟨fun _ _ _ _ => rfl⟩
instance : Local (Number × Peg × Peg) := ⟨fun _ _ _ _ => rfl⟩
instance : Local (Peg × Peg) :=
  ⟨fun _ larger (p, q) legal => congrArg (Move.mk · p q) (move_above_larger legal larger).right.left⟩

theorem Leads.above [Local α] (leads : Leads allowed xs s t) (larger : State) :
    Leads allowed xs (s ++ larger) (t ++ larger) := by
  induction xs generalizing s with
  | nil => rw [Option.some.inj leads, Leads, play]
  | cons written xs ih =>
    obtain ⟨⟨is_allowed, legal, disk⟩, later⟩ := (leads_cons rfl).mp leads
    have ⟨still_legal, same_top, same_state⟩ := move_above_larger legal larger
    refine (leads_cons (Local.same s larger written legal)).mpr ⟨⟨is_allowed, still_legal, ?_⟩, ?_⟩
    · rw [same_top, disk]
    · exact same_state ▸ ih later

/-! ## A tower on the third peg changes only the numbers of the disks -/

theorem move_below_tower {p q r : Peg} {h : Number} (natural : Natural h) (legal : CanMove s p q)
    (first : r ≠ p) (second : r ≠ q) :
    CanMove (tower r h ++ s) p q ∧ top (tower r h ++ s) p = h + top s p ∧
      after (tower r h ++ s) p q = tower r h ++ after s p q := by
  obtain ⟨k, rfl⟩ := natural.eq_cast
  have position (x : Peg) (other : r ≠ x) : (tower r k ++ s).idxOf x = s.idxOf x + k := by
    simp [tower, List.idxOf_append, other.symm]
  refine ⟨?_, ?_, ?_⟩
  · rw [canMove_iff_idxOf] at legal ⊢
    rw [position p first, position q second]
    omega
  · rw [top_eq_idxOf, top_eq_idxOf, position p first, Rat.natCast_add]
    grind only
  · rw [after_eq_set, after_eq_set, position p first]
    simp [tower]

theorem tower_split (p : Peg) {h size : Number} (i : Nat) (natural : Natural h) (sum : size = h + i) :
    tower p size = tower p h ++ List.replicate i p := by
  rw [sum, tower, tower, nat_add_natCast natural.right, List.replicate_append_replicate]

/-! ## The steps of a proof. Each has a condition, which automata decide. -/

namespace Transfer

theorem never : False → Leads allowed xs s t := False.elim

theorem nil (s : State) : True → Leads allowed ([] : List α) s s := fun _ => rfl

theorem append (u : State) (first : A → Leads allowed xs s u) (second : B → Leads allowed ys u t) :
    A ∧ B → Leads allowed (xs ++ ys) s t := by
  intro ⟨left, right⟩
  replace first := first left
  induction xs generalizing s with
  | nil => exact Option.some.inj first ▸ second right
  | cons written xs ih =>
    have ⟨legal, later⟩ := (leads_cons rfl).mp first
    exact (leads_cons rfl).mpr ⟨legal, ih later⟩

theorem choice (P : Prop) [Decidable P] (yes : A → Leads allowed xs s t) (no : B → Leads allowed ys s t) :
    (P → A) ∧ (¬ P → B) → Leads allowed (if P then xs else ys) s t := by
  intro ⟨first, second⟩
  split
  next holds => exact yes (first holds)
  next fails => exact no (second fails)

/-- What the kernel checks about a move of one of the larger disks. -/
abbrev Moves (allowed : Peg × Peg → Bool) (r p q : Peg) (larger next : State) : Prop :=
  allowed (p, q) ∧ r ≠ p ∧ r ≠ q ∧ CanMove larger p q ∧ after larger p q = next

variable {h : Number}

theorem pair {xs : List (Peg × Peg)} (natural : Natural h) (r p q : Peg) (larger next : State)
    (later : A → Leads allowed xs (tower r h ++ next) t) (check : Moves allowed r p q larger next) :
    A → Leads allowed ((p, q) :: xs) (tower r h ++ larger) t := by
  obtain ⟨is_allowed, first, second, legal, rfl⟩ := check
  have ⟨still_legal, _, state⟩ := move_below_tower natural legal first second
  exact fun holds => (leads_cons rfl).mpr ⟨⟨is_allowed, still_legal, rfl⟩, state ▸ later holds⟩

theorem triple {xs : List (Number × Peg × Peg)} (natural : Natural h) (r p q : Peg) (larger next : State) (d i : Number)
    (later : A → Leads allowed xs (tower r h ++ next) t) (check : Moves allowed r p q larger next ∧ top larger p = i) :
    d = h + i ∧ A → Leads allowed ((d, p, q) :: xs) (tower r h ++ larger) t := by
  obtain ⟨⟨is_allowed, first, second, legal, rfl⟩, rfl⟩ := check
  have ⟨still_legal, its_top, state⟩ := move_below_tower natural legal first second
  exact fun ⟨disk, holds⟩ =>
    (leads_cons rfl).mpr ⟨⟨is_allowed, still_legal, disk.trans its_top.symm⟩, state ▸ later holds⟩

/-- A call takes the tower, and the next `i` disks, which lie under it. -/
theorem call [Local α] (natural : Natural h) (r r' : Peg) (size : Number) (i : Nat) (rest : State)
    (transfers : A → Leads allowed xs (tower r size) (tower r' size)) (sum : size = h + i) :
    A → Leads allowed xs (tower r h ++ (List.replicate i r ++ rest)) (tower r' h ++ (List.replicate i r' ++ rest)) := by
  intro holds
  simpa only [tower_split _ i natural sum, List.append_assoc] using (transfers holds).above rest

theorem whole_tower (p q : Peg) (h size : Number) (i : Nat)
    (leads : Natural h → A → Leads allowed xs (tower p h ++ List.replicate i p) (tower q h ++ List.replicate i q))
    (sum : size = h + i) : Natural h ∧ A → Leads allowed xs (tower p size) (tower q size) := by
  intro ⟨natural, holds⟩
  rw [tower_split p i natural sum, tower_split q i natural sum]
  exact leads natural holds

/-! A call that reads the state `s` takes its smallest disks, wherever they lie. -/

variable {p q : Peg} {size : Number}

theorem call_with_state [Local α] (s : State) (r : Peg) (size : Number) (rest : State)
    (gathers : A → Leads allowed xs (take s size) (tower r size)) (same : size = h) :
    A → Leads allowed xs (take s h ++ rest) (tower r h ++ rest) :=
  fun holds => same ▸ (gathers holds).above rest

theorem no_disks (leads : Natural size → A → Leads allowed xs (tower q size ++ []) (tower q size ++ [])) :
    size = 0 ∧ A → Leads allowed xs (take s size) (tower q size) := by
  rintro ⟨rfl, holds⟩
  exact leads (natural_natCast 0) holds

theorem largest_disk
    (leads : Natural (size - 1) → A → Leads allowed xs (take s (size - 1) ++ [p]) (tower q (size - 1) ++ [q])) :
    (Natural (size - 1) ∧ size ≤ len s ∧ peg s size = p) ∧ A → Leads allowed xs (take s size) (tower q size) := by
  intro ⟨⟨natural, inside, largest⟩, holds⟩
  have position := nat_lt_length (xs := s) natural.right (by grind only)
  have next : nat size = nat (size - 1) + 1 := by rw [← nat_add_one natural.right, Rat.sub_add_cancel]
  rw [peg, item_eq_getElem position] at largest
  rw [take, tower, next, List.take_succ_eq_append_getElem position, List.replicate_succ', largest]
  exact leads natural holds

theorem whole_state (leads : A → Leads allowed xs (take s h) (tower q h)) :
    (h = size ∧ len s = size) ∧ A → Leads allowed xs s (tower q size) := by
  rintro ⟨⟨rfl, rfl⟩, holds⟩
  simpa [take] using leads holds

theorem of_equal (same : xs = ys) (leads : A → Leads allowed ys s t) : A → Leads allowed xs s t :=
  same ▸ leads

theorem either {P : Prop} (first : A → P) (second : B → P) : A ∨ B → P :=
  fun holds => holds.elim first second

end Transfer
end Hanoi
