import Hanoi.Puzzle.Formula
/-!
# When two moves lead nearer to a goal

Two states are *tied* if moving the largest disk in which they differ once is as good as moving it
twice. Without a tie, only one move leads nearer to the goal. No tie arises after a move that leads
nearer, and a tower is tied with no state. All states here are reversed.
-/
namespace Hanoi.Puzzle

variable {s t next other : List Peg} {p q goal : Peg}

/-! ## Moves towards a tower -/

/-- The move from `s` to `next` leads nearer to the tower on `goal`. -/
structure Gathers (goal : Peg) (s next : List Peg) : Prop where
  step : Step s next
  falls : toTower next goal < toTower s goal

/-- The distances to the three towers add up to `2 * (2 ^ n - 1)`. -/
theorem toTower_sum (s : List Peg) (different : p ≠ q) :
    toTower s p + toTower s q + toTower s (third p q) + 2 = 2 * 2 ^ s.length := by
  induction s with
  | nil => rfl
  | cons largest s ih =>
    obtain rfl | rfl | rfl := peg_cases different largest
    all_goals simp [toTower, different, Ne.symm different, third_comm q p, third_comm (third p q) p]
    all_goals omega

/-- No move leads nearer to two towers. -/
theorem Gathers.same_goal (first : Gathers p s next) (second : Gathers q s next) : p = q := by
  refine Decidable.byContradiction fun different => ?_
  have sum_before := toTower_sum s different
  have sum_after := first.step.length_eq ▸ toTower_sum next different
  have := first.step.symm.toTower_le (third p q)
  have := first.falls
  have := second.falls
  omega

/-- The largest disk goes to the goal if the others have made way. Otherwise, they go on making way. -/
theorem Gathers.cons (gathers : Gathers goal (p :: s) next) :
    (toTower s (third p goal) = 0 ∧ next = goal :: s) ∨
      ∃ smaller, Gathers (third p goal) s smaller ∧ next = p :: smaller := by
  obtain ⟨step, falls⟩ := gathers
  cases step with
  | @largest _ q n different =>
    left
    have := Nat.two_pow_pos n
    obtain rfl | rfl | rfl := peg_cases different goal
    all_goals simp [toTower, toTower_replicate, different, different.symm, third_comm q p] at falls ⊢
    all_goals omega
  | smaller _ step =>
    rw [toTower_cons, toTower_cons, step.length_eq] at falls
    exact .inr ⟨_, ⟨step, by omega⟩, rfl⟩

/-- Only one move leads nearer to a tower. -/
theorem Gathers.unique (first : Gathers goal s next) (second : Gathers goal s other) : next = other := by
  induction s generalizing goal next other with
  | nil => nomatch first.step
  | cons p s ih =>
    obtain ⟨ready, rfl⟩ | ⟨smaller, gathers, rfl⟩ := first.cons
    · obtain ⟨_, rfl⟩ | ⟨_, gathers', _⟩ := second.cons
      · rfl
      · exact absurd gathers'.falls (by omega)
    · obtain ⟨ready, _⟩ | ⟨smaller', gathers', rfl⟩ := second.cons
      · exact absurd gathers.falls (by omega)
      · rw [ih gathers gathers']

/-! ## Moves towards any state -/

/-- The move from `s` to `next` leads nearer to `t`. -/
structure Nears (t s next : List Peg) : Prop where
  step : Step s next
  falls : between next t < between s t

/-- Moving the largest disk in which the states differ once takes as long as moving it twice. -/
def Tied : List Peg → List Peg → Prop
  | p :: s, q :: t => if p = q then Tied s t else movingOnce p q s t = movingTwice p q s t
  | _, _ => False

/-- If the largest disk is in its place, it stays there. -/
theorem Nears.cons_same (nears : Nears (p :: t) (p :: s) next) (length : s.length = t.length) :
    ∃ smaller, Nears t s smaller ∧ next = p :: smaller := by
  obtain ⟨step, falls⟩ := nears
  cases step with
  | @largest _ q n different =>
    obtain rfl : n = t.length := by simpa using length
    simp [between_cons_replicate, different.symm, third_comm q p] at falls
    omega
  | smaller _ step => exact ⟨_, ⟨step, by simpa [between] using falls⟩, rfl⟩

/-- If the largest disk is out of place, a move that leads nearer begins the better of its two routes. -/
theorem Nears.cons_different (nears : Nears (q :: t) (p :: s) next) (different : p ≠ q)
    (length : s.length = t.length) :
    (movingOnce p q s t ≤ movingTwice p q s t ∧ Gathers q (p :: s) next) ∨
      (movingTwice p q s t ≤ movingOnce p q s t ∧ Gathers (third p q) (p :: s) next) := by
  obtain ⟨step, falls⟩ := nears
  suffices (movingOnce p q s t ≤ movingTwice p q s t ∧ toTower next q < toTower (p :: s) q) ∨
      (movingTwice p q s t ≤ movingOnce p q s t ∧ toTower next (third p q) < toTower (p :: s) (third p q)) from
    this.imp (And.imp_right (.mk step)) (And.imp_right (.mk step))
  cases step with
  | @largest _ reached n moves =>
    obtain rfl : n = t.length := by simpa using length
    have := toTower_lt t (third p q)
    obtain rfl | rfl | rfl := peg_cases different reached
    · contradiction
    all_goals simp [between_cons_replicate, different, different.symm] at falls
    all_goals simp [movingOnce, movingTwice, toTower, toTower_replicate, different, different.symm]
    all_goals omega
  | smaller _ step =>
    have := step.toTower_le q
    have := step.toTower_le (third p q)
    simp only [between, if_neg different, movingOnce, movingTwice, step.length_eq] at falls
    simp only [movingOnce, movingTwice, toTower_cons, third_third, step.length_eq]
    omega

/-- Without a tie, only one move leads nearer. -/
theorem Nears.unique (first : Nears t s next) (second : Nears t s other) (length : s.length = t.length)
    (untied : ¬ Tied s t) : next = other := by
  induction s generalizing t next other with
  | nil => nomatch first.step
  | cons p s ih =>
    obtain _ | ⟨q, t⟩ := t
    · contradiction
    have smaller_length : s.length = t.length := by simpa using length
    by_cases same : p = q
    · subst same
      obtain ⟨smaller, nears, rfl⟩ := first.cons_same smaller_length
      obtain ⟨smaller', nears', rfl⟩ := second.cons_same smaller_length
      rw [ih nears nears' smaller_length (by simpa [Tied] using untied)]
    · rw [Tied, if_neg same] at untied
      obtain ⟨_, gathers⟩ | ⟨_, gathers⟩ := first.cons_different same smaller_length
      · obtain ⟨_, gathers'⟩ | ⟨_, _⟩ := second.cons_different same smaller_length
        · exact gathers.unique gathers'
        · omega
      · obtain ⟨_, _⟩ | ⟨_, gathers'⟩ := second.cons_different same smaller_length
        · omega
        · exact gathers.unique gathers'

/-! ## Where there is no tie -/

theorem Tied.symm (tied : Tied s t) (length : s.length = t.length) : Tied t s := by
  induction s generalizing t with
  | nil => exact tied.elim
  | cons p s ih =>
    obtain _ | ⟨q, t⟩ := t
    · contradiction
    have smaller_length : s.length = t.length := by simpa using length
    rw [Tied] at tied ⊢
    by_cases same : p = q
    · rw [if_pos same] at tied
      rw [if_pos same.symm]
      exact ih tied smaller_length
    · rw [if_neg same, movingOnce, movingTwice, smaller_length] at tied
      rw [if_neg (Ne.symm same), movingOnce, movingTwice, third_comm]
      omega

/-- A tower is tied with no state. -/
theorem not_tied_replicate {n : Nat} (p : Peg) (length : t.length = n) : ¬ Tied (List.replicate n p) t := by
  subst length
  induction t with
  | nil => exact id
  | cons q t ih =>
    rw [List.length_cons, List.replicate_succ, Tied]
    split
    next => exact ih
    next different => exact Nat.ne_of_lt (movingOnce_lt_of_tower different t)

/-- There is no tie after a move that leads nearer. -/
theorem Nears.not_tied (nears : Nears t s next) (length : s.length = t.length) : ¬ Tied next t := by
  obtain ⟨step, falls⟩ := nears
  induction step generalizing t with
  | @largest p reached n moves =>
    obtain _ | ⟨q, t⟩ := t
    · contradiction
    obtain rfl : n = t.length := by simpa using length
    rw [Tied]
    split
    next => exact not_tied_replicate _ rfl
    next different =>
      have := Nat.two_pow_pos t.length
      obtain rfl | rfl | rfl := peg_cases moves q
      · simp [between_cons_replicate, moves.symm, third_comm reached p] at falls
        omega
      · contradiction
      · simp [between_cons_replicate, moves] at falls
        simp [movingOnce, movingTwice, toTower_replicate, moves]
        omega
  | @smaller p s next step ih =>
    obtain _ | ⟨q, t⟩ := t
    · contradiction
    rw [Tied]
    split
    next same => exact ih (by simpa using length) (by simpa [between, same] using falls)
    next different =>
      -- Both routes would have become shorter, so the move would lead nearer to two towers.
      intro tied
      simp only [between, if_neg different, movingOnce, movingTwice, step.length_eq] at falls tied
      have first : Gathers (third p q) s next := ⟨step, by omega⟩
      have second : Gathers q s next := ⟨step, by omega⟩
      exact different (third_eq_right.mp (first.same_goal second))

end Hanoi.Puzzle
