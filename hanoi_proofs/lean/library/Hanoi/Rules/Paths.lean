import Hanoi.Puzzle.TwoPaths
import Hanoi.Rules.Words
/-!
# Rules for shortest paths and their moves
-/
namespace Hanoi

-- Some hypotheses are there only to tell the exporter when to use a rule, or to bring in a variable.
set_option linter.unusedVariables false

namespace Equivalence

theorem on_a_shortest_path (x s t : State) : on_shortest_path x s t ↔ distance s x + distance x t = distance s t := by
  rfl

theorem nearer (s t u : State) (n : Number) (state : u ∈ states n) :
    Nearer s t u ↔ distance u t + 1 = distance s t := by
  rfl

/-- Naming the neighbour first lets all six moves share one automaton. -/
theorem nearer_after_move (s t u : State) (p q : Peg) (state : u ∈ states (len s)) (value : u = after s p q) :
    Nearer s t (after s p q) ↔ Nearer s t u := by
  rw [value]

theorem visits (s t u : State) (k : Number) :
    Visits s t u k ↔ len s = len t ∧ count_shortest_paths s t = 1 ∧
      ∃ rest, Binary rest ∧ (distance s u = k ∧ IsDistance u t rest) ∧ distance s t = k + rest := by
  rfl

theorem equal_moves (m k : Move) : m = k ↔ disk m = disk k ∧ source m = source k ∧ target m = target k := by
  cases m
  cases k
  simp

theorem some_shortest_path (s t : State) (sizes : len s = len t) : (∃ _path ∈ shortest_paths s t, True) ↔ True := by
  obtain ⟨path, member⟩ := List.exists_mem_of_ne_nil _ (Puzzle.shortest_paths_ne_nil (len_eq_len.mp sizes))
  exact iff_true_intro ⟨path, member, trivial⟩

end Equivalence

namespace Naming

theorem state_on_path (s t u : State) (k : Number) (state : u ∈ states (len s)) (value : Visits s t u k) :
    item (shortest_path s t) k = u := by
  obtain ⟨sizes, one, _, _, ⟨rfl, rfl⟩, on_path⟩ := value
  have length := len_eq_len.mp sizes
  have first : s.length = u.length := by rw [mem_states.mp state, nat_len]
  have second : u.length = t.length := first.symm.trans length
  rw [Puzzle.distance_eq_steps first, Puzzle.distance_eq_steps second] at on_path
  rw [Puzzle.distance_eq_steps length] at on_path
  rw [Puzzle.distance_eq_steps first, item_natCast]
  exact Puzzle.getD_shortest_path first second (Rat.natCast_inj.mp one) (by exact_mod_cast on_path.symm)

end Naming

namespace Simplification

theorem number_of_paths (s t : State) : count_shortest_paths s t = len (shortest_paths s t) := by
  rfl

theorem one_path_from_tower (p : Peg) (n : Number) (t : State) (sizes : len (tower p n) = len t) :
    len (shortest_paths (tower p n) t) = 1 := by
  rw [Puzzle.shortest_paths_from_tower (len_eq_len.mp sizes)]
  rfl

theorem one_path_to_tower (s : State) (p : Peg) (n : Number) (sizes : len s = len (tower p n)) :
    len (shortest_paths s (tower p n)) = 1 := by
  rw [Puzzle.shortest_paths_to_tower (len_eq_len.mp sizes)]
  rfl

theorem one_or_two_paths (s t : State) (sizes : len s = len t) :
    len (shortest_paths s t) = if HasTwoPaths s t then 2 else 1 := by
  have length := len_eq_len.mp sizes
  split
  next two => exact two
  next other =>
    have untied : ¬ Puzzle.Tied s.reverse t.reverse :=
      fun tied => other (congrArg Nat.cast (Puzzle.length_shortest_paths_of_tied length tied))
    exact congrArg Nat.cast (Puzzle.length_shortest_paths_of_not_tied length untied)

theorem paths_from_tower (p : Peg) (n : Number) (t : State) (sizes : len (tower p n) = len t) :
    shortest_paths (tower p n) t = [shortest_path (tower p n) t] := by
  exact Puzzle.shortest_paths_from_tower (len_eq_len.mp sizes)

theorem paths_to_tower (s : State) (p : Peg) (n : Number) (sizes : len s = len (tower p n)) :
    shortest_paths s (tower p n) = [shortest_path s (tower p n)] := by
  exact Puzzle.shortest_paths_to_tower (len_eq_len.mp sizes)

/-- Two shortest paths can part only at their first move. -/
theorem paths_by_first_move (s t : State) (sizes : len s = len t) :
    shortest_paths s t =
      if s = t then [[s]] else map (filter (neighbours s) fun u => Nearer s t u) fun u => s :: shortest_path u t := by
  have length := len_eq_len.mp sizes
  split
  next same => rw [← same, Puzzle.shortest_paths_self]
  next different => rw [Puzzle.shortest_paths_eq_map length different, Puzzle.nearerNeighbours_eq_filter length, map]

theorem length_of_path (s t : State) (sizes : len s = len t) : len (shortest_path s t) = distance s t + 1 := by
  have length := len_eq_len.mp sizes
  rw [len, Puzzle.length_of_mem_paths (Puzzle.shortest_path_mem length), Puzzle.distance_eq_steps length]
  norm_cast

theorem start_of_path (s t : State) (sizes : len s = len t) : item (shortest_path s t) 0 = s := by
  have member := Puzzle.shortest_path_mem (len_eq_len.mp sizes)
  generalize Puzzle.steps s t = k at member
  cases k with
  | zero => simp [item, (Puzzle.mem_paths_zero.mp member).right]
  | succ k =>
    obtain ⟨_, _, _, _, path⟩ := Puzzle.mem_paths_succ.mp member
    simp [item, ← path]

theorem size_on_path (s t : State) (k : Number) (sizes : len s = len t) (inside : k ≤ distance s t) :
    len (item (shortest_path s t) k) = len s := by
  have length := len_eq_len.mp sizes
  have member := Puzzle.shortest_path_mem length
  have position : nat k < (shortest_path s t).length := by
    rw [Puzzle.distance_eq_steps length] at inside
    have rounded := Rat.floor_monotone inside
    rw [rat_floor_natCast] at rounded
    rw [Puzzle.length_of_mem_paths member, nat]
    omega
  rw [item_eq_getElem position, len_eq_len]
  exact Puzzle.length_of_mem_path member (List.getElem_mem position)

theorem number_of_moves (path : Path) (filled : 1 ≤ len path) : len (moves path) = len path - 1 := by
  cases path with
  | nil => exact absurd filled (by decide)
  | cons s rest =>
    rw [len_cons, Rat.add_sub_cancel, len_eq_len]
    simp [moves]

theorem item_of_moves (path : Path) (i : Number) (inside : 0 ≤ i ∧ i + 1 < len path) :
    item (moves path) i = move (item path i) (item path (i + 1)) := by
  have ⟨sign, before_last⟩ := inside
  have position := nat_lt_length (Rat.add_nonneg sign (by decide)) before_last
  rw [nat_add_one sign] at position
  simp [item, moves, nat_add_one sign, List.getElem?_zipWith, position, Nat.lt_of_succ_lt position]

/-- Between free states, it pays to name the state on the path once, and not again for each of its disks. -/
theorem disk_of_move_on_path (s t u v : State) (n k : Number) (start : s ∈ states n) (goal : t ∈ states n)
    (_ : Constant k) (state : v ∈ states (len s)) (value : Visits s t v k) :
    disk (move u (item (shortest_path s t) k)) = disk (move u v) := by
  rw [Naming.state_on_path s t v k state value]

theorem disk_of_move (s t : State) : disk (move s t) = minimum (filter (disks (len s)) fun d => peg s d ≠ peg t d) := by
  rfl

theorem source_of_move (s t : State) : source (move s t) = peg s (disk (move s t)) := by
  rfl

theorem target_of_move (s t : State) : target (move s t) = peg t (disk (move s t)) := by
  rfl

end Simplification

namespace Fallback

theorem goal_of_two_paths (s t u : State) (n : Number) (known : s ∈ states n) (state : u ∈ states n) (value : u = t) :
    HasTwoPaths s t ↔ HasTwoPaths s u := by
  rw [value]

theorem start_of_two_paths (s t u : State) (state : u ∈ states (len s)) (value : u = s) :
    HasTwoPaths s t ↔ HasTwoPaths u t := by
  rw [value]

end Fallback

end Hanoi
