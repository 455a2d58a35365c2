import Hanoi.Puzzle.ShortestPaths
/-!
# Tied states have exactly two shortest paths

Each of the two routes between tied states has one first move, and the two moves differ.
-/
namespace Hanoi.Puzzle

section Reversed
variable {s t next : List Peg} {p q goal : Peg}

/-- Some move leads nearer to a tower on a peg where the largest disk is not. -/
theorem exists_gathers (different : p ≠ goal) (s : List Peg) : ∃ next, Gathers goal (p :: s) next := by
  have positive : toTower (p :: s) goal ≠ 0 := by simp [toTower, different]
  obtain ⟨k, moves⟩ := Nat.exists_eq_add_one_of_ne_zero positive
  obtain ⟨next, step, rest⟩ := (moves ▸ walk_toTower (s := p :: s) rfl goal).first_step
  have shorter := rest.symm.between_le
  rw [between_replicate goal step.length_eq] at shorter
  exact ⟨next, step, by omega⟩

/-- In a tie, the first move of the route on which the largest disk moves once leads nearer. -/
theorem Gathers.nears_moving_once (gathers : Gathers q (p :: s) next) (different : p ≠ q)
    (length : s.length = t.length) (tied : movingOnce p q s t = movingTwice p q s t) :
    Nears (q :: t) (p :: s) next := by
  refine ⟨gathers.step, ?_⟩
  simp only [movingOnce, movingTwice, length] at tied
  obtain ⟨ready, rfl⟩ | ⟨smaller, ⟨_, falls⟩, rfl⟩ := gathers.cons
  · have := toTower_lt t (third p q)
    omega
  · simp only [between, if_neg different, movingOnce, movingTwice, length]
    omega

/-- In a tie, the first move of the route on which the largest disk moves twice leads nearer. -/
theorem Gathers.nears_moving_twice (gathers : Gathers (third p q) (p :: s) next) (different : p ≠ q)
    (tied : movingOnce p q s t = movingTwice p q s t) : Nears (q :: t) (p :: s) next := by
  refine ⟨gathers.step, ?_⟩
  rw [between, if_neg different, tied, Nat.min_self]
  obtain ⟨_, rfl⟩ | ⟨smaller, ⟨step, falls⟩, rfl⟩ := gathers.cons
  · have aside : third p q ≠ q := mt third_eq_right.mp different
    have back : third (third p q) q = p := by cases p <;> cases q <;> rfl
    have := toTower_lt s p
    simp only [between, if_neg aside, movingOnce, movingTwice, back]
    omega
  · rw [third_third] at falls
    simp only [between, if_neg different, movingTwice, step.length_eq]
    omega

/-- In a tie, exactly two moves lead nearer. -/
theorem Tied.two_moves (tied : Tied s t) (length : s.length = t.length) :
    ∃ first second, first ≠ second ∧ ∀ next, Nears t s next ↔ next = first ∨ next = second := by
  induction s generalizing t with
  | nil => exact tied.elim
  | cons p s ih =>
    obtain _ | ⟨q, t⟩ := t
    · contradiction
    have smaller_length : s.length = t.length := by simpa using length
    by_cases same : p = q
    · subst same
      obtain ⟨first, second, distinct, moves⟩ := ih (by simpa [Tied] using tied) smaller_length
      have below {smaller : List Peg} (nears : Nears t s smaller) : Nears (p :: t) (p :: s) (p :: smaller) :=
        ⟨.smaller p nears.step, by simpa [between] using nears.falls⟩
      refine ⟨p :: first, p :: second, by simpa using distinct, fun next => ⟨fun nears => ?_, ?_⟩⟩
      · obtain ⟨smaller, smaller_nears, rfl⟩ := nears.cons_same smaller_length
        simpa using (moves smaller).mp smaller_nears
      · rintro (rfl | rfl)
        · exact below ((moves first).mpr (.inl rfl))
        · exact below ((moves second).mpr (.inr rfl))
    · rw [Tied, if_neg same] at tied
      have aside : p ≠ third p q := ((eq_third_iff same).mp rfl).left.symm
      obtain ⟨first, once⟩ := exists_gathers same s
      obtain ⟨second, twice⟩ := exists_gathers aside s
      refine ⟨first, second, ?_, fun next => ⟨fun nears => ?_, ?_⟩⟩
      · rintro rfl
        exact same (third_eq_right.mp (twice.same_goal once))
      · exact (nears.cons_different same smaller_length).imp (·.right.unique once) (·.right.unique twice)
      · rintro (rfl | rfl)
        · exact once.nears_moving_once same smaller_length tied
        · exact twice.nears_moving_twice same tied

end Reversed

variable {s t u : State}

theorem mem_nearerNeighbours_iff_nears (length : s.length = t.length) :
    u ∈ nearerNeighbours s t ↔ Nears t.reverse s.reverse u.reverse := by
  refine ⟨nears_of_mem_nearerNeighbours, fun nears => ?_⟩
  have neighbour := step_iff.mp nears.step
  exact mem_nearerNeighbours.mpr ⟨neighbour, Nat.le_antisymm nears.falls (steps_le_of_mem_neighbours neighbour length)⟩

/-- In a tie, there are two shortest paths. -/
theorem length_shortest_paths_of_tied (length : s.length = t.length) (tied : Tied s.reverse t.reverse) :
    (shortest_paths s t).length = 2 := by
  obtain ⟨first, second, distinct, moves⟩ := tied.two_moves (by simpa using length)
  have different : s ≠ t := by
    rintro rfl
    simpa [between_self] using ((moves first).mpr (.inl rfl)).falls
  have both : (nearerNeighbours s t).Perm [first.reverse, second.reverse] := by
    refine (List.perm_ext_iff_of_nodup ((nodup_neighbours s).filter _) (by simpa using distinct)).mpr fun u => ?_
    refine (mem_nearerNeighbours_iff_nears length).trans ?_
    simp [moves, List.reverse_eq_iff]
  rw [shortest_paths_eq_map length different, List.length_map, both.length_eq]
  rfl

theorem tied_iff_two_paths (length : s.length = t.length) :
    Tied s.reverse t.reverse ↔ (shortest_paths s t).length = 2 := by
  refine ⟨length_shortest_paths_of_tied length, fun two => Classical.byContradiction fun untied => ?_⟩
  have one := length_shortest_paths_of_not_tied length untied
  omega

end Hanoi.Puzzle
