import Hanoi.Facts.Order
import Hanoi.Facts.Powers
import Hanoi.Folds.Expressions
/-!
# From the words of a claim to linear arithmetic over the folds

A number of a claim becomes an expression over a constant denominator, a condition becomes an
expression too, and a state becomes the first letters of a track. There is one lemma for each construct.
-/
namespace Hanoi.Folds

/-- `x` is the value of `i`, divided by `d`. -/
def Ratio (point : Point) (x : Number) (i : Expr) (d : Int) : Prop := 0 < d ∧ x * d = i.value point

def Means (point : Point) (P : Prop) (condition : Expr) : Prop := P ↔ condition.Holds point

/-- `u` is the first `m` letters of the track. -/
def Reads (point : Point) (u : State) (s : Track) (m : Nat) : Prop := u = first m (s.word point.words)

/-- `i` has the value that the register has for `m` disks. -/
def AtSize (point : Point) (r : Register) (m : Nat) (i : Expr) : Prop :=
  i.value point = r.value point.arcs point.words m

/-- Proves an equation between sizes, of which one may be the value of an expression. -/
macro "by_sizes" point:ident : tactic => `(tactic| (simp only [$point:ident, Expr.value, Register.value] <;> omega))

variable {point : Point} {x y : Number} {i j : Expr} {d e : Int} {m : Nat} {s t : Track} {u v : State} {P Q : Prop}

/-! ## Conditions -/

namespace Means

theorem proof (means : Means point P i) (holds : i.Holds point) : P := Iff.mpr means holds

theorem of_eq (equal : P = Q) (means : Means point Q i) : Means point P i := equal ▸ means

theorem yes (point : Point) : Means point True .yes := by
  simp [Means, Expr.Holds, Expr.value]

theorem no (point : Point) : Means point False .no := by
  simp [Means, Expr.Holds, Expr.value]

theorem not (means : Means point P i) : Means point (¬ P) i.not := by
  grind only [Means, Expr.Holds, Expr.value]

theorem and (left : Means point P i) (right : Means point Q j) : Means point (P ∧ Q) (.choice i j .no) := by
  grind only [Means, Expr.Holds, Expr.value]

theorem or (left : Means point P i) (right : Means point Q j) : Means point (P ∨ Q) (.choice i .yes j) := by
  grind only [Means, Expr.Holds, Expr.value]

theorem iff (left : Means point P i) (right : Means point Q j) : Means point (P ↔ Q) (.choice i j j.not) := by
  grind only [Means, Expr.Holds, Expr.value]

end Means

/-! ## Numbers -/

namespace Ratio

theorem of_eq (equal : x = y) (ratio : Ratio point y i d) : Ratio point x i d := equal ▸ ratio

theorem constant (point : Point) {k : Int} (holds : 0 < d ∧ x * d = k) : Ratio point x (.constant k) d := holds

theorem whole (equal : x = i.value point) : Ratio point x i 1 := ⟨by decide, by simp [equal]⟩

theorem eq_cast (ratio : Ratio point x i 1) : x = i.value point := by
  simpa using ratio.right

theorem size (point : Point) : Ratio point point.size (.register .size) 1 := whole rfl

theorem widen (ratio : Ratio point x i d) (factor e : Int) (given : 0 < factor ∧ e = factor * d) :
    Ratio point x (.scale factor i) e := by
  refine ⟨given.right ▸ Int.mul_pos given.left ratio.left, ?_⟩
  rw [given.right, Expr.value, Rat.intCast_mul, Rat.intCast_mul, ← ratio.right]
  grind only

theorem add (left : Ratio point x i d) (right : Ratio point y j d) : Ratio point (x + y) (.add i j) d :=
  ⟨left.left, by rw [Rat.add_mul, left.right, right.right, Expr.value, Rat.intCast_add]⟩

theorem neg (ratio : Ratio point x i d) : Ratio point (-x) i.neg d :=
  ⟨ratio.left, by rw [Rat.neg_mul, ratio.right, Expr.value, Int.neg_one_mul, Rat.intCast_neg]⟩

theorem sub (left : Ratio point x i d) (right : Ratio point y j d) : Ratio point (x - y) (.sub i j) d :=
  of_eq (Rat.sub_eq_add_neg x y) (left.add right.neg)

theorem constant_times {k : Int} (left : Ratio point x (.constant k) d) (right : Ratio point y j e) (f : Int)
    (given : f = d * e) : Ratio point (x * y) (.scale k j) f := by
  refine ⟨given ▸ Int.mul_pos left.left right.left, ?_⟩
  rw [given, Expr.value, Rat.intCast_mul, Rat.intCast_mul, ← show x * d = k from left.right, ← right.right]
  grind only

theorem commuted (product : Ratio point (x * y) i d) : Ratio point (y * x) i d :=
  of_eq (Rat.mul_comm y x) product

theorem div (product : Ratio point (1 / y * x) i d) : Ratio point (x / y) i d :=
  of_eq (by simp [Rat.div_def]) product.commuted

theorem lt_iff (left : Ratio point x i d) (right : Ratio point y j d) : x < y ↔ i.value point < j.value point := by
  rw [← Rat.intCast_lt_intCast, ← left.right, ← right.right, Rat.mul_lt_mul_right (Rat.intCast_pos.mpr left.left)]

theorem le_iff (left : Ratio point x i d) (right : Ratio point y j d) : x ≤ y ↔ i.value point ≤ j.value point := by
  rw [← Rat.not_lt, right.lt_iff left, Int.not_lt]

theorem le (left : Ratio point x i d) (right : Ratio point y j d) : Means point (x ≤ y) (.sub j i) := by
  simp only [Means, Expr.Holds, Expr.value, left.le_iff right]
  omega

theorem lt (left : Ratio point x i d) (right : Ratio point y j d) : Means point (x < y) (Expr.sub i j).not :=
  .of_eq (propext Rat.not_le.symm) (right.le left).not

theorem eq (left : Ratio point x i d) (right : Ratio point y j d) : Means point (x = y) (.zero (.sub i j)) := by
  have := left.le_iff right
  have := right.le_iff left
  simp only [Means, Expr.Holds, Expr.value]
  grind only

theorem choice {test : Expr} (means : Means point P test) [Decidable P]
    (yes : Ratio point x i d) (no : Ratio point y j d) :
    Ratio point (if P then x else y) (.choice test i j) d := by
  have means : P ↔ 0 ≤ test.value point := means
  by_cases holds : P <;> simpa [Ratio, Expr.value, ← means, holds] using ‹Ratio point _ _ d›

theorem min (left : Ratio point x i d) (right : Ratio point y j d) : Ratio point (min x y) (.min i j) d := by
  refine ⟨left.left, ?_⟩
  simp only [Expr.value, Rat.min_def, Int.min_def, left.le_iff right]
  split
  · exact left.right
  · exact right.right

theorem max (left : Ratio point x i d) (right : Ratio point y j d) : Ratio point (max x y) (.max i j) d :=
  of_eq (by grind only [Rat.min_def, Rat.max_def]) (left.neg.min right.neg).neg

theorem floor (ratio : Ratio point x i d) : Ratio point (floor x) (.div i d) 1 := by
  have times (k : Int) : Ratio point k (.constant (k * d)) d := ⟨ratio.left, (Rat.intCast_mul k d).symm⟩
  refine whole (floor_eq (whole_intCast _) ?_ ?_)
  · exact ((times _).le_iff ratio).mpr (Int.ediv_mul_le _ (Int.ne_of_gt ratio.left))
  · simpa [Expr.value] using (ratio.lt_iff (times _)).mpr (Int.lt_ediv_add_one_mul_self _ ratio.left)

theorem power_cast (base : Int) (k : Nat) : (power base k : Number) = (base : Number) ^ k := by
  induction k with
  | zero => simp [power]
  | succ k ih => rw [power, Rat.intCast_mul, ih, Rat.pow_succ, Rat.mul_comm]

/-- A power whose exponent is `m` times the size, plus `shift`, is a constant times a power of `x ^ m`. -/
theorem power (exponent : Ratio point y i 1) {shift base factor : Int}
    (given : x ≠ 0 ∧ x ^ m = base ∧ 0 < d ∧ x ^ shift * d = factor) (form : i.value point = m * point.size + shift) :
    Ratio point (x ^ y) (.scale factor (.register (.power base))) d := by
  have ⟨nonzero, same_base, positive, constant⟩ := given
  have repeated (k : Nat) : x ^ (m * k) = (x ^ m) ^ k := by
    induction k with
    | zero => simp
    | succ k ih => rw [Nat.mul_succ, Lean.Grind.Semiring.pow_add, ih, Rat.pow_succ]
  refine ⟨positive, ?_⟩
  rw [exponent.eq_cast, pow_intCast, form, Rat.zpow_add nonzero, ← Int.natCast_mul, Rat.zpow_natCast, repeated]
  simp only [Expr.value, Register.value, Rat.intCast_mul, power_cast, same_base, ← constant]
  simp only [Rat.mul_assoc, Rat.mul_comm ((base : Number) ^ point.size)]

theorem number_of_states (point : Point) : Ratio point (len (states point.size)) (.register (.power 3)) 1 := by
  refine whole ?_
  rw [states, nat_natCast, len, ← Rat.intCast_natCast, Rat.intCast_inj, Expr.value, Register.value]
  induction point.size with
  | zero => rfl
  | succ k ih => simp [listsOfPegs, Folds.power, ← ih, pegs, List.map_const', Int.mul_comm]

end Ratio

/-! ## States -/

namespace Reads

theorem tower (size : Ratio point x i 1) (p : Peg) (m : Nat) (equal : (i.value point).toNat = m) :
    Reads point (tower p x) (.tower p) m := by
  rw [Reads, Hanoi.tower, size.eq_cast, nat_intCast, equal, Track.word, first_constant]

theorem smaller {k : Nat} (state : Reads point u s k) (m : Nat) (size : k - 1 = m) :
    Reads point (without_largest u) s m := by
  subst state size
  cases k with
  | zero => rfl
  | succ k => simp [Reads, without_largest, first_succ]

theorem after_arc (state : Reads point u s m) (p q : Peg) (arc : (p, q) ∈ point.arcs ∧ p ≠ q) :
    Reads point (after_along point.arcs u p q) (.moved s p q) m := by
  subst state
  simp [Reads, Track.word, after_along, CanMoveAlong, first_moved, hasMoved_iff, arc]

theorem after_no_arc (state : Reads point u s m) (p q : Peg) (no_arc : (p, q) ∉ point.arcs) :
    Reads point (after_along point.arcs u p q) s m := by
  simpa [after_along, CanMoveAlong, no_arc] using state

theorem move_on_arc (state : Reads point u s m) (p q : Peg) (arc : (p, q) ∈ point.arcs ∧ p ≠ q)
    (value : AtSize point (.hasMoved s p q) m i) : Means point (CanMoveAlong point.arcs u p q) i := by
  subst state
  rw [Means, Expr.Holds, value]
  simp [Register.value, CanMoveAlong, hasMoved_iff, arc]

theorem move_on_no_arc (_ : Reads point u s m) (p q : Peg) (no_arc : (p, q) ∉ point.arcs) :
    Means point (CanMoveAlong point.arcs u p q) .no :=
  .of_eq (by simp [CanMoveAlong, no_arc]) (.no point)

theorem equal (left : Reads point u s m) (right : Reads point v t m) (value : AtSize point (.same s t) m i) :
    Means point (u = v) i := by
  rw [Means, Expr.Holds, value, Register.value, flag_nonneg, same_iff, left, right]

theorem equal_to_itself (left : Reads point u s m) (right : Reads point v s m) : Means point (u = v) .yes :=
  .of_eq (eq_true (Eq.trans left (Eq.symm right))) (.yes point)

theorem length (state : Reads point u s m) (value : AtSize point .size m i) : Ratio point (len u) i 1 :=
  .whole (by rw [state, len, length_first, value]; rfl)

theorem distance (start : Reads point u s m) (goal : Reads point v t m) (connected : Connected point.arcs)
    (value : AtSize point (.distance s t) m i) : Ratio point (distance_along point.arcs u v) i 1 :=
  .whole (by rw [start, goal, distance_along_first connected, value]; rfl)

theorem distance_to_itself (start : Reads point u s m) (goal : Reads point v s m) (connected : Connected point.arcs) :
    Ratio point (distance_along point.arcs u v) (.constant 0) 1 :=
  distance start goal connected (congrArg Nat.cast (steps_eq_zero rfl).symm)

theorem peg_at (state : Reads point u s m) (x : Number) {position : Nat}
    (disk : nat (x - 1) = position) (value : AtSize point (.atPosition position s) m i) :
    Ratio point (index (peg u x)) i 1 := by
  have read (s : Word) (m : Nat) : atPosition position s m = if position < m then rank (s position) else 0 := by
    induction m <;> grind only [atPosition]
  refine .whole ?_
  rw [state, peg, item, disk, value, Register.value, read]
  by_cases inside : position < m
  · cases letter : s.word point.words position <;> simp [first, inside, letter, index, rank]
  · simp [first, inside]
    rfl

theorem peg_of_largest (state : Reads point u s point.size) :
    Ratio point (index (peg u point.size)) (.register (.largest s)) 1 := by
  refine peg_at state _ (position := point.size - 1) (by rw [nat_sub_one, nat_natCast]) ?_
  simp only [AtSize, Expr.value, Register.value]
  cases point.size <;> simp [atPosition, largest]

end Reads

/-- A register at a larger size. For the present size and for smaller ones, `AtSize` holds by definition. -/
theorem AtSize.ahead (point : Point) {r : Register} {more : Nat}
    (found : Expr.ahead point.arcs more (.register r) = some i) :
    AtSize point r (point.size + more) i :=
  Expr.value_ahead found

end Hanoi.Folds
