import Hanoi.Rules.Words
/-!
# Rules for shortest paths and their moves
-/
namespace Hanoi

namespace Equivalence

theorem on_a_shortest_path (x s t : State) : on_shortest_path x s t ↔ distance s x + distance x t = distance s t := by
  sorry

theorem nearer (s t u : State) (n : Number) (state : u ∈ states n) : Nearer s t u ↔ distance u t + 1 = distance s t := by
  sorry

/-- Naming the neighbour first lets all six moves share one automaton. -/
theorem nearer_after_move (s t u : State) (p q : Peg) (state : u ∈ states (len s)) (value : u = after s p q) :
    Nearer s t (after s p q) ↔ Nearer s t u := by
  sorry

theorem equal_moves (m k : Move) : m = k ↔ disk m = disk k ∧ source m = source k ∧ target m = target k := by
  sorry

theorem some_shortest_path (s t : State) (sizes : len s = len t) : (∃ _path ∈ shortest_paths s t, True) ↔ True := by
  sorry

end Equivalence

namespace Simplification

theorem number_of_paths (s t : State) : count_shortest_paths s t = len (shortest_paths s t) := by
  sorry

theorem paths_from_tower (p : Peg) (n : Number) (t : State) (sizes : len (tower p n) = len t) :
    shortest_paths (tower p n) t = [shortest_path (tower p n) t] := by
  sorry

theorem paths_to_tower (s : State) (p : Peg) (n : Number) (sizes : len s = len (tower p n)) :
    shortest_paths s (tower p n) = [shortest_path s (tower p n)] := by
  sorry

/-- Two shortest paths can part only at their first move. -/
theorem paths_by_first_move (s t : State) (sizes : len s = len t) :
    shortest_paths s t =
      if s = t then [[s]] else map (filter (neighbours s) fun u => Nearer s t u) fun u => s :: shortest_path u t := by
  sorry

theorem length_of_path (s t : State) (sizes : len s = len t) : len (shortest_path s t) = distance s t + 1 := by
  sorry

theorem size_on_path (s t : State) (k : Number) (sizes : len s = len t) (inside : k ≤ distance s t) :
    len (item (shortest_path s t) k) = len s := by
  sorry

theorem number_of_moves (path : Path) (filled : 1 ≤ len path) : len (moves path) = len path - 1 := by
  sorry

theorem item_of_moves (path : Path) (i : Number) (inside : 0 ≤ i ∧ i + 1 < len path) :
    item (moves path) i = move (item path i) (item path (i + 1)) := by
  sorry

theorem disk_of_move (s t : State) : disk (move s t) = minimum (filter (disks (len s)) fun d => peg s d ≠ peg t d) := by
  sorry

theorem source_of_move (s t : State) : source (move s t) = peg s (disk (move s t)) := by
  sorry

theorem target_of_move (s t : State) : target (move s t) = peg t (disk (move s t)) := by
  sorry

end Simplification

namespace Naming

theorem state_on_path (s t u : State) (k : Number) (state : u ∈ states (len s))
    (value : len s = len t ∧ count_shortest_paths s t = 1 ∧ distance s u = k ∧ on_shortest_path u s t) :
    item (shortest_path s t) k = u := by
  sorry

end Naming

end Hanoi
