import Hanoi.Folds.Expressions
import Hanoi.Folds.Forms
/-!
# A checker for certificates that some conditions cannot all hold

The checker keeps a list of linear forms that are known not to be negative. It reads a condition from
left to right, and takes both cases wherever its value depends on a sign. A case ends when a sum of
multiples of the known forms is a negative constant, as in Farkas' lemma.
-/
namespace Hanoi.Folds

inductive Certificate
  /-- The digits of `factors` in base `radix` are the multiples of the known forms, from the newest on. -/
  | absurd (radix factors : Nat)
  /-- The form that has just become known does not end the case. It may be left out unless `absurd` comes next. -/
  | onward (rest : Certificate)
  /-- The cases in which the next sign is not negative, and is. -/
  | split (yes no : Certificate)
  /-- Reads the condition at this position. -/
  | use (position : Nat) (rest : Certificate)
  /-- Takes the two cases of the condition at this position, each with its test and its branch as new conditions. -/
  | cases (position : Nat) (yes no : Certificate)
  /-- Reads an expression, and then splits on its sign. That is how it uses that the values are whole. -/
  | consider (e : Expr) (rest : Certificate)

/-- The rest of a check, which is given the known forms. -/
abbrev Check := List Form → Certificate → Bool

noncomputable def combined (radix : Nat) (known : List Form) : Nat → Form :=
  known.rec (fun _ => .natural 0) fun f _ older factors =>
    Bool.rec
      (Bool.rec ((f.times (Nat.mod factors radix)).add (older (Nat.div factors radix))) (older (Nat.div factors radix))
        (Nat.beq (Nat.mod factors radix) 0))
      (.natural 0) (Nat.beq factors 0)

noncomputable def assume (base : Nat) (f : Form) (rest : Check) : Check := fun known certificate =>
  match certificate with
  | .absurd radix factors => (combined radix (f :: known) factors).isNegative base
  | .onward later => rest (f :: known) later
  | _ => rest (f :: known) certificate

noncomputable def bySign (base : Nat) (f : Form) (yes no : Check) : Check := fun known certificate =>
  match certificate with
  | .split first second => assume base f yes known first && assume base f.not no known second
  | _ => false

/-- The variables of the forms are the `atoms`. This is the value of the digit for `e`, or 0 if it has none. -/
noncomputable def place (base : Nat) (e : Expr) (atoms : List Expr) : Nat :=
  atoms.rec 0 fun atom _ later => Bool.rec (Nat.mul base later) 1 (e == atom)

noncomputable def withAtom (base : Nat) (atoms : List Expr) (e : Expr) (rest : Form → Check) : Check :=
  Bool.rec (rest ⟨Nat.mul base (place base e atoms), 0, 1⟩) (fun _ _ => false) (Nat.beq (place base e atoms) 0)

/-- In each case, gives `rest` a form that has the value of the expression. -/
noncomputable def withForm (base : Nat) (atoms : List Expr) (e : Expr) : (Form → Check) → Check :=
  e.rec
    (constant := fun value rest => rest ((Form.natural 1).scale value))
    (register := fun r rest => withAtom base atoms (.register r) rest)
    (add := fun _ _ x y rest => x fun f => y fun g => rest (f.add g))
    (scale := fun factor _ x rest => x fun f => rest (f.scale factor))
    (div := fun dividend divisor x rest =>
      if divisor ≤ 0 then fun _ _ => false
      else
        x fun f => withAtom base atoms (.div dividend divisor) fun q =>
          let remainder := f.add (q.scale divisor).neg
          assume base remainder (assume base (remainder.add ((Form.natural 1).scale divisor).neg).not (rest q)))
    (min := fun _ _ x y rest => x fun f => y fun g => bySign base (g.add f.neg) (rest f) (rest g))
    (choice := fun _ _ _ test yes no rest => test fun f => bySign base f (yes rest) (no rest))
    (zero := fun _ x rest => x fun f => bySign base f (rest f.neg) (rest f))
    (not := fun _ x rest => x fun f => rest f.not)

/-- The expression as a test and two branches. -/
def Expr.branches : Expr → Expr × Expr × Expr
  | .choice test yes no => (test, yes, no)
  | .not x => (x.branches.1, x.branches.2.1.not, x.branches.2.2.not)
  | other => (.yes, other, other)

/-- `depth` bounds the number of conditions that are read or taken apart in any one case. -/
noncomputable def refutes (base : Nat) (atoms : List Expr) (depth : Nat) : List Expr → Check :=
  depth.rec (fun _ _ _ => false) fun _ more conditions known certificate =>
    match certificate with
    | .use position rest =>
      withForm base atoms (conditions.getD position .yes) (fun f => assume base f (more conditions)) known rest
    | .cases position first second =>
      let (test, yes, no) := (conditions.getD position .yes).branches
      more (yes :: test :: conditions) known first && more (no :: test.not :: conditions) known second
    | .consider e rest => withForm base atoms e (fun f => bySign base f (more conditions) (more conditions)) known rest
    | _ => false

/-! ## Soundness -/

section
variable {base : Nat} {atoms : List Expr} {point : Point} {f : Form} {u : Int} {rest yes no : Check}

local notation "Has" => Form.Has base (List.map (Expr.value point) atoms)

/-- The check fails wherever the known forms are indeed not negative. -/
def Fails (base : Nat) (atoms : List Expr) (point : Point) (check : Check) : Prop :=
  ∀ known certificate, (∀ f ∈ known, ∃ u, 0 ≤ u ∧ f.Has base (atoms.map (·.value point)) u) →
    check known certificate = false

theorem combined_nonneg {known : List Form} (signs : ∀ f ∈ known, ∃ u, 0 ≤ u ∧ Has f u) (radix factors : Nat) :
    ∃ u, 0 ≤ u ∧ Has (combined radix known factors) u := by
  have nothing : ∃ u, 0 ≤ u ∧ Has (.natural 0) u := ⟨_, Int.le_refl _, .natural 0⟩
  induction known generalizing factors with
  | nil => exact nothing
  | cons f older ih =>
    have ⟨⟨u, sign, has⟩, others⟩ := List.forall_mem_cons.mp signs
    have ⟨v, sign', has'⟩ := ih others (Nat.div factors radix)
    simp only [combined]
    cases Nat.beq factors 0
    · cases Nat.beq (Nat.mod factors radix) 0
      · exact ⟨_, Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg _) sign) sign', (has.times _).add has'⟩
      · exact ⟨v, sign', has'⟩
    · exact nothing

theorem assume_fails (has : Has f u) (sign : 0 ≤ u) (fails : Fails base atoms point rest) :
    Fails base atoms point (assume base f rest) := by
  intro known certificate signs
  have signs : ∀ g ∈ f :: known, ∃ u, 0 ≤ u ∧ Has g u := List.forall_mem_cons.mpr ⟨⟨u, sign, has⟩, signs⟩
  cases certificate with
  | absurd radix factors =>
    have ⟨_, sign, has⟩ := combined_nonneg signs radix factors
    exact Bool.eq_false_iff.mpr fun negative => Int.not_lt.mpr sign (has.negative negative)
  | _ => exact fails _ _ signs

theorem bySign_fails (has : Has f u) (if_not_negative : 0 ≤ u → Fails base atoms point yes)
    (if_negative : ¬ 0 ≤ u → Fails base atoms point no) : Fails base atoms point (bySign base f yes no) := by
  intro known certificate signs
  cases certificate with
  | split first second =>
    by_cases sign : 0 ≤ u
    · simp [bySign, assume_fails has sign (if_not_negative sign) known first signs]
    · simp [bySign, assume_fails has.not (by omega) (if_negative sign) known second signs]
  | _ => rfl

theorem packs_place {e : Expr} (found : place base e atoms ≠ 0) :
    Packs base (atoms.map (·.value point)) (place base e atoms) 1 (e.value point) := by
  induction atoms with
  | nil => exact absurd rfl found
  | cons atom later ih =>
    simp only [place] at found ⊢
    cases equal : e == atom
    · rw [equal] at found
      exact (ih (Nat.ne_zero_of_mul_ne_zero_right found)).tail
    · simpa [eq_of_beq equal] using Packs.head 1

theorem withAtom_fails {e : Expr} {rest : Form → Check}
    (fails : ∀ f, Has f (e.value point) → Fails base atoms point (rest f)) :
    Fails base atoms point (withAtom base atoms e rest) := by
  rw [withAtom]
  cases missing : Nat.beq (place base e atoms) 0
  · exact fails _ ⟨_, 0, (Int.sub_zero _).symm, (packs_place (Nat.ne_of_beq_eq_false missing)).tail, Packs.zero⟩
  · exact fun _ _ _ => rfl

theorem withForm_fails (e : Expr) {rest : Form → Check}
    (fails : ∀ f, Has f (e.value point) → Fails base atoms point (rest f)) :
    Fails base atoms point (withForm base atoms e rest) := by
  have constant (value : Int) : Has ((Form.natural 1).scale value) value := by
    simpa using (Form.Has.natural 1).scale value
  induction e generalizing rest with
  | constant value => exact fails _ (constant value)
  | register r => exact withAtom_fails fails
  | add _ _ x y => exact x fun _ left => y fun _ right => fails _ (left.add right)
  | scale factor _ x => exact x fun _ has => fails _ (has.scale factor)
  | div dividend divisor x =>
    simp only [withForm]
    split
    next => exact fun _ _ _ => rfl
    next positive =>
      refine x fun _ has => withAtom_fails fun _ quotient => ?_
      have remainder := has.add (quotient.scale divisor).neg
      rw [Expr.value, ← Int.sub_eq_add_neg, ← Int.emod_def] at remainder
      have := Int.emod_lt_of_pos (dividend.value point) (Int.not_le.mp positive)
      refine assume_fails remainder (Int.emod_nonneg _ (by omega)) ?_
      exact assume_fails (remainder.add (constant divisor).neg).not (by omega) (fails _ quotient)
  | min _ _ x y =>
    refine x fun _ left => y fun _ right =>
      bySign_fails (right.add left.neg) (fun _ => fails _ ?_) (fun _ => fails _ ?_)
    · rwa [Expr.value, Int.min_eq_left (by omega)]
    · rwa [Expr.value, Int.min_eq_right (by omega)]
  | choice _ _ _ test yes no =>
    refine test fun _ has => bySign_fails has (fun sign => yes ?_) (fun sign => no ?_)
    · rwa [Expr.value, if_pos sign] at fails
    · rwa [Expr.value, if_neg sign] at fails
  | zero _ x =>
    refine x fun _ has => bySign_fails has (fun sign => fails _ ?_) (fun sign => fails _ ?_)
    · simpa only [Expr.value, if_pos sign] using has.neg
    · rwa [Expr.value, if_neg sign]
  | not _ x => exact x fun _ has => fails _ has.not

theorem Expr.value_branches (e : Expr) :
    e.value point = (choice e.branches.1 e.branches.2.1 e.branches.2.2).value point := by
  induction e with
  | not x ih => grind only [branches, value]
  | _ => rfl

theorem holds_getD {conditions : List Expr} (hold : ∀ e ∈ conditions, e.Holds point) (position : Nat) :
    (conditions.getD position .yes).Holds point := by
  rw [List.getD_eq_getElem?_getD]
  cases found : conditions[position]?
  · exact Int.le_refl 0
  · exact hold _ (List.mem_of_getElem? found)

/-- No certificate refutes conditions that all hold at some point. -/
theorem refutes_fails {conditions : List Expr} (hold : ∀ e ∈ conditions, e.Holds point) (depth : Nat) :
    Fails base atoms point (refutes base atoms depth conditions) := by
  induction depth generalizing conditions with
  | zero => exact fun _ _ _ => rfl
  | succ depth more =>
    intro known certificate signs
    cases certificate with
    | use position rest =>
      exact withForm_fails _ (fun _ has => assume_fails has (holds_getD hold position) (more hold)) known rest signs
    | cases position first second =>
      have holds := holds_getD hold position
      rw [Expr.Holds, Expr.value_branches, Expr.value] at holds
      refine Bool.and_eq_false_iff.mpr ?_
      split at holds
      next sign =>
        exact .inl (more (List.forall_mem_cons.mpr ⟨holds, List.forall_mem_cons.mpr ⟨sign, hold⟩⟩) _ _ signs)
      next sign =>
        refine .inr (more (List.forall_mem_cons.mpr ⟨holds, List.forall_mem_cons.mpr ⟨?_, hold⟩⟩) _ _ signs)
        rw [Expr.Holds, Expr.value]
        omega
    | consider e rest =>
      exact withForm_fails e (fun _ has => bySign_fails has (fun _ => more hold) (fun _ => more hold)) known rest signs
    | _ => rfl

end

/-- All that the checker needs to see that some facts imply a goal. At position 0 is the goal's negation. -/
structure Argument where
  base : Nat
  atoms : List Expr
  certificate : Certificate

noncomputable def Argument.shows (argument : Argument) (facts : List Expr) (goal : Expr) : Bool :=
  refutes argument.base argument.atoms 100000 (goal.not :: facts) [] argument.certificate

theorem Argument.sound {argument : Argument} {facts : List Expr} {goal : Expr} {point : Point}
    (accepted : argument.shows facts goal) (hold : ∀ e ∈ facts, e.Holds point) : goal.Holds point := by
  refine Classical.byContradiction fun fails => ?_
  have negation : goal.not.Holds point := by
    simp only [Expr.Holds, Expr.value] at fails ⊢
    omega
  rw [shows, refutes_fails (List.forall_mem_cons.mpr ⟨negation, hold⟩) _ _ _ (by simp)] at accepted
  contradiction

end Hanoi.Folds
