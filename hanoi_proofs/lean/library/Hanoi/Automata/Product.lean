import Hanoi.Automata.ProductCheck
import Hanoi.Automata.Tracks
/-!
# The check of a product is sound

Whatever the automata have read, their three states belong to one of the certificate's nodes.
-/
namespace Hanoi.Automata

theorem Connective.apply_iff (connective : Connective) (p q : Bool) :
    connective.apply p q = true ↔ connective.Holds (p = true) (q = true) := by
  cases connective <;> cases p <;> simp [Connective.apply, Connective.Holds]

theorem entry_triple {first second third : Nat} (small : first < 65536 ∧ second < 65536 ∧ third < 65536) :
    entry (triple first second third) 0 = first ∧ entry (triple first second third) 1 = second ∧
      entry (triple first second third) 2 = third := by
  simp only [entry_eq, triple, Nat.add_eq, Nat.mul_eq, Nat.shiftRight_eq_div_pow]
  omega

/--
If a certificate passes the check, its result accepts exactly when the connective holds for the answers of
the two other automata. The nodes below `checked` have been checked in earlier theorems.
-/
theorem Product.sound (product : Product) (connective : Connective) {checked : Nat}
    (earlier : Passed (product.checkNode connective) checked) (check : product.check connective checked = true)
    (value : Nat → Nat) :
    product.result.Accepts (pick product.resultPositions value) ↔
      connective.Holds (product.left.Accepts (pick product.leftPositions value))
        (product.right.Accepts (pick product.rightPositions value)) := by
  simp only [Product.check, checkStart, and_then_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at check
  obtain ⟨⟨leftFits, rightFits, resultFits, nonempty, startStates, letters⟩, lastBlock⟩ := check
  have left := reads_of_canRead leftFits
  have right := reads_of_canRead rightFits
  have result := reads_of_canRead resultFits
  have columns := allLetters_sound letters (descending_below _) left.below right.below result.below
  have nodes := (earlier.more lastBlock).holds
  simp only [force_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at columns
  simp only [checkNode, force_eq, and_then_eq, Bool.and_eq_true, sameBool_iff, allBelow_iff, Nat.ble_eq,
    Nat.beq_eq] at nodes
  have reached : ∃ node < product.size,
      entry (product.states node) 0 = product.left.state (pick product.leftPositions value) ∧
      entry (product.states node) 1 = product.right.state (pick product.rightPositions value) ∧
      entry (product.states node) 2 = product.result.state (pick product.resultPositions value) := by
    induction value using tracks_induction product.ternary product.count with
    | start value zero =>
      refine ⟨0, nonempty, ?_⟩
      rw [startStates, left.start value zero, right.start value zero, result.start value zero]
      decide
    | step value ih =>
      obtain ⟨node, listed, leftState, rightState, resultState⟩ := ih
      obtain ⟨column, leftColumn, rightColumn, resultColumn⟩ := columns value
      obtain ⟨nextListed, nextStates⟩ := (nodes node listed).right _ column
      refine ⟨_, nextListed, ?_⟩
      rw [nextStates, leftState, rightState, resultState, leftColumn, rightColumn, resultColumn]
      rw [left.step value, right.step value, result.step value]
      exact entry_triple ⟨entry_lt _ _, entry_lt _ _, entry_lt _ _⟩
  obtain ⟨node, listed, leftState, rightState, resultState⟩ := reached
  simp only [Automaton.accepts_iff]
  rw [← leftState, ← rightState, ← resultState, (nodes node listed).left, Connective.apply_iff]

end Hanoi.Automata
