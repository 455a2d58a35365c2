import Hanoi.Facts.Lists
import Hanoi.Puzzle.Distance
import Hanoi.Puzzle.Ties
/-!
# Shortest paths

A shortest path steps to a nearer neighbour, and goes on by a shortest path from there. That rest is
unique, and so is the whole path if either of its ends is a tower.
-/
namespace Hanoi.Puzzle

variable {s t u : State} {path : Path} {j k : Nat}

/-! ## The states on a path -/

theorem mem_paths_zero : path ∈ paths s t 0 ↔ s = t ∧ path = [s] := by
  simp [paths]

theorem mem_paths_succ :
    path ∈ paths s t (k + 1) ↔ ∃ next ∈ neighbours s, ∃ rest ∈ paths next t k, s :: rest = path := by
  simp [paths]

theorem length_of_mem_paths (member : path ∈ paths s t k) : path.length = k + 1 := by
  induction k generalizing s path with
  | zero => simp [mem_paths_zero.mp member]
  | succ k ih =>
    obtain ⟨next, _, rest, rest_member, rfl⟩ := mem_paths_succ.mp member
    simp [ih rest_member]

/-- Every state on a path has the same disks as its start. -/
theorem length_of_mem_path (member : path ∈ paths s t k) (visited : u ∈ path) : u.length = s.length := by
  induction k generalizing s path with
  | zero =>
    obtain ⟨_, rfl⟩ := mem_paths_zero.mp member
    rw [List.mem_singleton.mp visited]
  | succ k ih =>
    obtain ⟨next, neighbour, rest, rest_member, rfl⟩ := mem_paths_succ.mp member
    rcases List.mem_cons.mp visited with rfl | later
    · rfl
    · rw [ih rest_member later, length_of_mem_neighbours neighbour]

/-- A path to `u` and a path from `u` join into one that visits `u`. -/
theorem exists_path_through (first : paths s u j ≠ []) (second : paths u t k ≠ []) :
    ∃ path ∈ paths s t (k + j), path.getD j default = u := by
  obtain ⟨start, start_member⟩ := List.exists_mem_of_ne_nil _ first
  induction j generalizing s start with
  | zero =>
    obtain ⟨rfl, _⟩ := mem_paths_zero.mp start_member
    obtain ⟨path, member⟩ := List.exists_mem_of_ne_nil _ second
    refine ⟨path, member, ?_⟩
    cases k with
    | zero => simp [mem_paths_zero.mp member]
    | succ k =>
      obtain ⟨_, _, _, _, rfl⟩ := mem_paths_succ.mp member
      rfl
  | succ j ih =>
    obtain ⟨next, neighbour, rest, rest_member, _⟩ := mem_paths_succ.mp start_member
    obtain ⟨path, member, visits⟩ := ih (List.ne_nil_of_mem rest_member) rest rest_member
    exact ⟨s :: path, mem_paths_succ.mpr ⟨next, neighbour, path, member, rfl⟩, visits⟩

/-! ## The first move of a shortest path -/

theorem shortest_paths_eq_paths (length : s.length = t.length) : shortest_paths s t = paths s t (steps s t) := by
  rw [shortest_paths, distance_eq_steps length, nat_natCast]

theorem shortest_paths_eq_nil (length : s.length ≠ t.length) : shortest_paths s t = [] :=
  Decidable.byContradiction fun found => length (length_eq_of_paths found)

theorem shortest_paths_ne_nil (length : s.length = t.length) : shortest_paths s t ≠ [] :=
  shortest_paths_eq_paths length ▸ paths_steps_ne_nil length

theorem shortest_paths_self (s : State) : shortest_paths s s = [[s]] := by
  simp [shortest_paths_eq_paths, paths]

theorem shortest_path_mem (length : s.length = t.length) : shortest_path s t ∈ paths s t (steps s t) := by
  obtain ⟨first, others, listed⟩ := List.exists_cons_of_ne_nil (shortest_paths_ne_nil length)
  simp [← shortest_paths_eq_paths length, shortest_path, item, listed]

/-- The neighbours of `s` that are one move nearer to `t`. -/
def nearerNeighbours (s t : State) : List State := (neighbours s).filter fun u => steps u t + 1 = steps s t

theorem mem_nearerNeighbours : u ∈ nearerNeighbours s t ↔ u ∈ neighbours s ∧ steps u t + 1 = steps s t := by
  simp [nearerNeighbours]

/-- The nearer neighbours, in terms of `distance`. -/
theorem nearerNeighbours_eq_filter (length : s.length = t.length) :
    nearerNeighbours s t = filter (neighbours s) fun u => distance u t + 1 = distance s t := by
  refine List.filter_congr fun u neighbour => decide_eq_decide.mpr ?_
  simp only [distance_eq_steps length, distance_eq_steps ((length_of_mem_neighbours neighbour).trans length)]
  norm_cast

theorem length_of_mem_nearerNeighbours (nearer : u ∈ nearerNeighbours s t) : u.length = s.length :=
  length_of_mem_neighbours (mem_nearerNeighbours.mp nearer).left

theorem nears_of_mem_nearerNeighbours (nearer : u ∈ nearerNeighbours s t) : Nears t.reverse s.reverse u.reverse :=
  have ⟨neighbour, falls⟩ := mem_nearerNeighbours.mp nearer
  ⟨step_iff.mpr neighbour, Nat.le_of_eq falls⟩

private theorem flatMap_eq_of_filter {α β : Type} {xs : List α} {f g : α → List β} {keep : α → Bool}
    (agree : ∀ x ∈ xs, f x = if keep x then g x else []) : xs.flatMap f = (xs.filter keep).flatMap g := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    have ⟨head, tail⟩ := List.forall_mem_cons.mp agree
    by_cases kept : keep x <;> simp [head, ih tail, kept]

/-- A shortest path steps to a nearer neighbour, and goes on by a shortest path. -/
theorem shortest_paths_step (length : s.length = t.length) (different : s ≠ t) :
    shortest_paths s t = (nearerNeighbours s t).flatMap fun u => (shortest_paths u t).map (s :: ·) := by
  obtain ⟨k, apart⟩ := Nat.exists_eq_add_one_of_ne_zero (mt (eq_of_steps_eq_zero length) different)
  rw [shortest_paths_eq_paths length, nearerNeighbours, apart, paths]
  refine flatMap_eq_of_filter fun u neighbour => ?_
  have := steps_le_of_mem_neighbours neighbour length
  by_cases nearer : steps u t = k
  · simp [shortest_paths_eq_paths ((length_of_mem_neighbours neighbour).trans length), nearer]
  · simp [paths_eq_nil_of_lt (show k < steps u t by omega), nearer]

theorem nearerNeighbours_ne_nil (length : s.length = t.length) (different : s ≠ t) : nearerNeighbours s t ≠ [] := by
  intro none
  exact shortest_paths_ne_nil length (by simp [shortest_paths_step length different, none])

/-! ## Unique shortest paths -/

theorem nearerNeighbours_of_not_tied (length : s.length = t.length) (different : s ≠ t)
    (untied : ¬ Tied s.reverse t.reverse) : ∃ u, nearerNeighbours s t = [u] := by
  have distinct : (nearerNeighbours s t).Nodup := (nodup_neighbours s).filter _
  match listed : nearerNeighbours s t with
  | [] => exact absurd listed (nearerNeighbours_ne_nil length different)
  | [u] => exact ⟨u, rfl⟩
  | u :: v :: _ =>
    have first := nears_of_mem_nearerNeighbours (show u ∈ nearerNeighbours s t by simp [listed])
    have second := nears_of_mem_nearerNeighbours (show v ∈ nearerNeighbours s t by simp [listed])
    have same := List.reverse_inj.mp (first.unique second (by simpa using length) untied)
    simp [listed, same] at distinct

/-- Without a tie, there is only one shortest path. -/
theorem length_shortest_paths_of_not_tied {s : State} (length : s.length = t.length)
    (untied : ¬ Tied s.reverse t.reverse) : (shortest_paths s t).length = 1 := by
  by_cases same : s = t
  · simp [same, shortest_paths_self]
  obtain ⟨u, only⟩ := nearerNeighbours_of_not_tied length same untied
  have nearer : u ∈ nearerNeighbours s t := by simp [only]
  have falls := (mem_nearerNeighbours.mp nearer).right
  have rest := length_shortest_paths_of_not_tied ((length_of_mem_nearerNeighbours nearer).trans length)
    ((nears_of_mem_nearerNeighbours nearer).not_tied (by simpa using length))
  simp [shortest_paths_step length same, only, rest]
termination_by steps s t
decreasing_by omega

theorem shortest_paths_of_length_one (one : (shortest_paths s t).length = 1) :
    shortest_paths s t = [shortest_path s t] := by
  obtain ⟨path, only⟩ := List.length_eq_one_iff.mp one
  simp [shortest_path, item, only]

theorem shortest_paths_of_not_tied (length : s.length = t.length) (untied : ¬ Tied s.reverse t.reverse) :
    shortest_paths s t = [shortest_path s t] :=
  shortest_paths_of_length_one (length_shortest_paths_of_not_tied length untied)

/-- There is only one shortest path from a tower. -/
theorem shortest_paths_from_tower {p : Peg} {n : Number} (length : (tower p n).length = t.length) :
    shortest_paths (tower p n) t = [shortest_path (tower p n) t] := by
  apply shortest_paths_of_not_tied length
  rw [tower, List.reverse_replicate]
  exact not_tied_replicate p (by simpa [tower] using length.symm)

/-- There is only one shortest path to a tower. -/
theorem shortest_paths_to_tower {p : Peg} {n : Number} (length : s.length = (tower p n).length) :
    shortest_paths s (tower p n) = [shortest_path s (tower p n)] := by
  refine shortest_paths_of_not_tied length fun tied => ?_
  have swapped := tied.symm (by simpa using length)
  rw [tower, List.reverse_replicate] at swapped
  exact not_tied_replicate p (by simpa [tower] using length) swapped

/-- Two shortest paths can part only at their first move. -/
theorem shortest_paths_eq_map (length : s.length = t.length) (different : s ≠ t) :
    shortest_paths s t = (nearerNeighbours s t).map fun u => s :: shortest_path u t := by
  rw [shortest_paths_step length different, List.map_eq_flatMap, List.flatMap_def, List.flatMap_def]
  refine congrArg List.flatten (List.map_congr_left fun u nearer => ?_)
  have untied := (nears_of_mem_nearerNeighbours nearer).not_tied (by simpa using length)
  rw [shortest_paths_of_not_tied ((length_of_mem_nearerNeighbours nearer).trans length) untied]
  rfl

/-- If there is only one shortest path, it visits every state that lies between its ends. -/
theorem getD_shortest_path (first : s.length = u.length) (second : u.length = t.length)
    (one : (shortest_paths s t).length = 1) (on_path : steps s u + steps u t = steps s t) :
    (shortest_path s t).getD (steps s u) default = u := by
  obtain ⟨path, member, visits⟩ := exists_path_through (paths_steps_ne_nil first) (paths_steps_ne_nil second)
  rw [Nat.add_comm, on_path, ← shortest_paths_eq_paths (first.trans second), shortest_paths_of_length_one one] at member
  rwa [← List.mem_singleton.mp member]

end Hanoi.Puzzle
