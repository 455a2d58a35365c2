import Hanoi.Puzzle.Walks
/-!
# A formula for the distance

A recursion on the largest disk gives a number `between s t` for two reversed states. No move changes
it by more than 1, so no walk is shorter. The recursion also describes a walk of exactly that length.
-/
namespace Hanoi.Puzzle

/-- The number of moves that gather all disks of a reversed state on peg `goal`. -/
def toTower : List Peg → Peg → Nat
  | [], _ => 0
  | p :: s, goal => if p = goal then toTower s goal else 2 ^ s.length + toTower s (third p goal)

/-- The length of the best walk from `p :: s` to `q :: t` that moves the largest disk once. -/
def movingOnce (p q : Peg) (s t : List Peg) : Nat := toTower s (third p q) + 1 + toTower t (third p q)

/-- The length of the best walk from `p :: s` to `q :: t` that moves the largest disk twice. -/
def movingTwice (p q : Peg) (s t : List Peg) : Nat := toTower s q + 2 ^ s.length + 1 + toTower t p

/-- The distance between two reversed states of the same length. -/
def between : List Peg → List Peg → Nat
  | p :: s, q :: t => if p = q then between s t else min (movingOnce p q s t) (movingTwice p q s t)
  | _, _ => 0

variable {s t next : List Peg}

/-! ## Towers -/

theorem toTower_cons (p goal : Peg) (s : List Peg) :
    toTower (p :: s) goal = (if p = goal then 0 else 2 ^ s.length) + toTower s (third p goal) := by
  by_cases same : p = goal <;> simp [toTower, same]

theorem toTower_lt (s : List Peg) (goal : Peg) : toTower s goal < 2 ^ s.length := by
  induction s generalizing goal with
  | nil => simp [toTower]
  | cons p s ih =>
    have := ih goal
    have := ih (third p goal)
    rw [toTower, List.length_cons]
    split <;> lia

theorem toTower_replicate (n : Nat) (p goal : Peg) :
    toTower (List.replicate n p) goal = if p = goal then 0 else 2 ^ n - 1 := by
  induction n generalizing goal with
  | zero => simp [toTower]
  | succ n ih =>
    have := Nat.two_pow_pos n
    by_cases same : p = goal
    · simp [List.replicate_succ, toTower, ih, if_pos same]
    · simp [List.replicate_succ, toTower, ih, same]
      lia

/-- From a tower, it is better to move the largest disk once than twice. -/
theorem movingOnce_lt_of_tower {p q : Peg} (different : p ≠ q) (t : List Peg) :
    movingOnce p q (List.replicate t.length p) t < movingTwice p q (List.replicate t.length p) t := by
  have := toTower_lt t (third p q)
  simp [movingOnce, movingTwice, toTower_replicate, different]
  lia

theorem between_replicate {n : Nat} (p : Peg) (length : t.length = n) :
    between (List.replicate n p) t = toTower t p := by
  subst length
  induction t with
  | nil => rfl
  | cons q t ih =>
    rw [List.length_cons, List.replicate_succ, between, toTower]
    by_cases same : p = q
    · rw [if_pos same, if_pos same.symm, ih]
    · have := Nat.two_pow_pos t.length
      rw [if_neg same, if_neg (Ne.symm same), Nat.min_eq_left (Nat.le_of_lt (movingOnce_lt_of_tower same t))]
      simp [movingOnce, toTower_replicate, same, third_comm q p]
      lia

/-! ## No walk is shorter -/

theorem Step.toTower_le (step : Step s next) (goal : Peg) : toTower s goal ≤ toTower next goal + 1 := by
  induction step generalizing goal with
  | @largest p q n different =>
    obtain rfl | rfl | rfl := peg_cases different goal
    all_goals simp [toTower, toTower_replicate, different, different.symm, third_comm q p]
    all_goals lia
  | smaller p step ih =>
    have := ih goal
    have := ih (third p goal)
    simp only [toTower, step.length_eq]
    split <;> lia

/-- The distance from a state whose disks are on one peg, except perhaps the largest. -/
theorem between_cons_replicate (p q rest : Peg) (t : List Peg) :
    between (p :: List.replicate t.length rest) (q :: t) =
      if p = q then toTower t rest
      else if rest = third p q then 1 + toTower t rest
      else if rest = q then 2 ^ t.length + min (toTower t (third p q)) (1 + toTower t p)
      else 2 ^ t.length + toTower t (third p q) := by
  have := toTower_lt t (third p q)
  simp only [between, between_replicate, movingOnce, movingTwice, toTower_replicate, List.length_replicate]
  by_cases same : p = q
  · simp [same]
  by_cases aside : rest = third p q
  · simp [same, aside]
    lia
  · simp only [same, aside, if_false]
    split <;> lia

theorem Step.between_le (step : Step s next) (length : s.length = t.length) :
    between s t ≤ between next t + 1 := by
  induction step generalizing t with
  | @largest p q n different =>
    obtain _ | ⟨goal, t⟩ := t
    · contradiction
    obtain rfl : n = t.length := by simpa using length
    obtain rfl | rfl | rfl := peg_cases different goal
    all_goals simp [between_cons_replicate, different, different.symm, third_comm q p]
    all_goals lia
  | smaller p step ih =>
    obtain _ | ⟨goal, t⟩ := t
    · contradiction
    have := ih (t := t) (by simpa using length)
    have := step.toTower_le goal
    have := step.toTower_le (third p goal)
    simp only [between, movingOnce, movingTwice, step.length_eq]
    split <;> lia

@[simp] theorem between_self (s : List Peg) : between s s = 0 := by
  induction s <;> simp [between, *]

/-- No walk is shorter than the formula says. -/
theorem Walk.between_le {k : Nat} (walk : Walk s t k) : between s t ≤ k := by
  induction walk with
  | stay => simp
  | move step rest ih =>
    have := step.between_le (Walk.move step rest).length_eq
    lia

/-! ## Some walk is that short -/

theorem walk_toTower {n : Nat} (length : s.length = n) (goal : Peg) :
    Walk s (List.replicate n goal) (toTower s goal) := by
  induction n generalizing s goal with
  | zero => exact List.eq_nil_of_length_eq_zero length ▸ Walk.stay []
  | succ n ih =>
    obtain _ | ⟨p, s⟩ := s
    · contradiction
    have smaller_length : s.length = n := by simpa using length
    rw [toTower, List.replicate_succ]
    split
    next same => exact same ▸ (ih smaller_length p).above p
    next different =>
      have make_way := (ih smaller_length (third p goal)).above p
      have follow := (ih (List.length_replicate (a := third p goal)) goal).above goal
      have whole := make_way.trans (.move (.largest n different) follow)
      have := Nat.two_pow_pos n
      rw [toTower_replicate, if_neg (by simpa using different), Nat.sub_add_cancel this] at whole
      rwa [smaller_length, Nat.add_comm]

/-- The smaller disks make way, the largest disk moves, and the smaller disks go to their places. -/
theorem walk_movingOnce {p q : Peg} (different : p ≠ q) (length : s.length = t.length) :
    Walk (p :: s) (q :: t) (movingOnce p q s t) :=
  have make_way := (walk_toTower length (third p q)).above p
  have spread := (walk_toTower (s := t) rfl (third p q)).symm.above q
  (make_way.trans (Step.largest t.length different).walk).trans spread

/-- The largest disk goes to the third peg while the others are on `q`, and from there it moves once more. -/
theorem walk_movingTwice {p q : Peg} (different : p ≠ q) (length : s.length = t.length) :
    Walk (p :: s) (q :: t) (movingTwice p q s t) := by
  have ⟨not_source, not_target⟩ := (eq_third_iff different).mp rfl
  have first := walk_movingOnce (t := List.replicate t.length q) not_source.symm (by simpa using length)
  have second := walk_movingOnce (s := List.replicate t.length q) (t := t) not_target List.length_replicate
  have := Nat.two_pow_pos t.length
  refine cast (congrArg _ ?_) (first.trans second)
  simp [movingOnce, movingTwice, toTower_replicate, different.symm, length]
  lia

/-- Some walk is as short as the formula says. -/
theorem walk_between (length : s.length = t.length) : Walk s t (between s t) := by
  induction s generalizing t with
  | nil =>
    rw [List.eq_nil_of_length_eq_zero length.symm]
    exact .stay []
  | cons p s ih =>
    obtain _ | ⟨q, t⟩ := t
    · contradiction
    have smaller_length : s.length = t.length := by simpa using length
    rw [between]
    split
    next same => exact same ▸ (ih smaller_length).above p
    next different =>
      rw [Nat.min_def]
      split
      · exact walk_movingOnce different smaller_length
      · exact walk_movingTwice different smaller_length

end Hanoi.Puzzle
