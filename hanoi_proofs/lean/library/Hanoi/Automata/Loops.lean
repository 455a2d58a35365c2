/-!
# Loops that the kernel runs quickly

The kernel evaluates a term by rewriting it. It has built-in arithmetic for `Nat`, and everything else
is slow, even a type class or a `match`. So the checks use recursors, the functions `Nat.add`, `Nat.beq`
and so on, and literals with `nat_lit`. The lemmas here turn them back into ordinary Lean.
-/
namespace Hanoi.Automata

/--
`force x next` is `next x`, but the kernel evaluates `x` first. The kernel remembers the value of each
term that it meets, so it then knows `next x` again, however `x` was worked out.
-/
noncomputable def force {α : Type} (x : Nat) (next : Nat → α) : α :=
  Nat.rec (next (nat_lit 0)) (fun previous _ => next (Nat.succ previous)) x

@[simp] theorem force_eq {α : Type} (x : Nat) (next : Nat → α) : force x next = next x := by
  cases x <;> rfl

/-- The Boolean "and", written with the recursor so that the kernel has nothing to unfold. -/
scoped macro:35 left:term:36 " and_then " right:term:35 : term =>
  `(Bool.rec (motive := fun _ => Bool) false $right $left)

@[simp] theorem and_then_eq (left right : Bool) : (left and_then right) = (left && right) := by
  cases left <;> rfl

/-- Tests every number below `count`. -/
noncomputable def allBelow (count : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => test i and_then rest) count

@[simp] theorem allBelow_iff {count : Nat} {test : Nat → Bool} :
    allBelow count test = true ↔ ∀ i < count, test i = true := by
  induction count with
  | zero => simp [show allBelow 0 test = true from rfl]
  | succ count ih =>
    have unfolded : allBelow (count + 1) test = (test count and_then allBelow count test) := rfl
    rw [unfolded, and_then_eq, Bool.and_eq_true, ih, Nat.forall_lt_succ_right, and_comm]

/-- The union of the sets `bits i` for `i` below `count`. A set is a number, with one bit for each member. -/
noncomputable def unionBelow (count : Nat) (bits : Nat → Nat) : Nat :=
  Nat.rec (nat_lit 0) (fun i rest => Nat.lor (bits i) rest) count

theorem testBit_unionBelow {count place : Nat} {bits : Nat → Nat} :
    (unionBelow count bits).testBit place = true ↔ ∃ i < count, (bits i).testBit place = true := by
  induction count with
  | zero => simp [show unionBelow 0 bits = 0 from rfl]
  | succ count ih =>
    have unfolded : unionBelow (count + 1) bits = bits count ||| unionBelow count bits := rfl
    rw [unfolded, Nat.testBit_or, Bool.or_eq_true, ih, Nat.exists_lt_succ_right, or_comm]

/-- Tests whether two Booleans are equal. -/
noncomputable def sameBool (x y : Bool) : Bool :=
  Bool.rec (Bool.rec true false y) y x

@[simp] theorem sameBool_iff {x y : Bool} : sameBool x y = true ↔ x = y := by
  cases x <;> cases y <;> simp [sameBool]

/-- Reads a number as a list of entries of 16 bits each, and gives the entry at `place`. -/
def entry (entries place : Nat) : Nat :=
  Nat.land (Nat.shiftRight entries (Nat.mul (nat_lit 16) place)) (nat_lit 65535)

theorem entry_eq (entries place : Nat) : entry entries place = entries >>> (16 * place) % 65536 :=
  Nat.and_two_pow_sub_one_eq_mod _ 16

theorem entry_lt (entries place : Nat) : entry entries place < 65536 := by
  rw [entry_eq]
  omega

/-! ## Long loops

The kernel frees its memory only at the end of a theorem. So a long loop is cut into blocks, and each
block has a theorem of its own.
-/

/-- The test has been passed by every number below `stop`. -/
structure Passed (test : Nat → Bool) (stop : Nat) : Prop where
  holds : ∀ i < stop, test i = true

/-- Tests every number from `start` on that is below `stop`. -/
noncomputable def allBetween (start stop : Nat) (test : Nat → Bool) : Bool :=
  allBelow (Nat.sub stop start) fun i => force (Nat.add start i) test

theorem Passed.nothing {test : Nat → Bool} : Passed test (nat_lit 0) :=
  ⟨nofun⟩

/-- Adds one block to the numbers that have passed a test. -/
theorem Passed.more {test : Nat → Bool} {start stop : Nat} (earlier : Passed test start)
    (block : allBetween start stop test = true) : Passed test stop := by
  refine ⟨fun i below => ?_⟩
  by_cases early : i < start
  · exact earlier.holds i early
  · simp only [allBetween, allBelow_iff, force_eq, Nat.sub_eq, Nat.add_eq] at block
    have passed := block (i - start) (by omega)
    rwa [show start + (i - start) = i by omega] at passed

end Hanoi.Automata
