import Hanoi.Bound
import Hanoi.Automata.Sets
import Hanoi.Automata.Tracks
/-!
# The check of a projection is sound

The visible tracks lead to one of the certificate's nodes. For the side `true`, each state in its set is
reached with some hidden value. For the side `false`, each hidden value reaches a state in its set.
-/
namespace Hanoi.Automata.Projection
variable {projection : Projection} {side : Bool}

theorem withValue_eq (value : Nat → Nat) (hidden x track : Nat) :
    withValue value hidden x track = if track = hidden then x else value track := by
  unfold withValue
  cases same : Nat.beq track hidden
  · simp [Nat.ne_of_beq_eq_false same]
  · simp [Nat.eq_of_beq_eq_true same]

/-- The state of the source after reading the visible tracks and the hidden value `x`. -/
noncomputable def sourceState (projection : Projection) (value : Nat → Nat) (x : Nat) : Nat :=
  projection.source.state (pick projection.sourcePositions (withValue value projection.count x))

/-- The state of the result after reading the visible tracks. -/
noncomputable def resultState (projection : Projection) (value : Nat → Nat) : Nat :=
  projection.result.state (pick projection.resultPositions value)

/-- The certificate's column for the last letter of the visible tracks. -/
noncomputable def column (projection : Projection) (value : Nat → Nat) : Nat :=
  lastEntry projection.ternary (descending projection.count) projection.columns value

/-- All visible tracks are zero. -/
def AtStart (projection : Projection) (value : Nat → Nat) : Prop :=
  ∀ track < projection.count, value track = 0

theorem AtStart.shorter {value : Nat → Nat} (zero : projection.AtStart value) :
    projection.AtStart (shorter projection.ternary value) :=
  fun track below => by simp [Automata.shorter, zero track below]

theorem AtStart.column {value : Nat → Nat} (zero : projection.AtStart value) :
    projection.column value = projection.zeroColumn :=
  congrArg (entry projection.columns) <| letterAt_zero fun track listed => by
    simp [lastDigit, zero track (descending_below _ track listed)]

/-- How the two automata move, in terms of the certificate's columns. -/
structure Moves (projection : Projection) : Prop where
  nonempty : 0 < projection.size
  isColumn : ∀ value, projection.column value < projection.bands * projection.bandWidth
  source_start : ∀ value, projection.AtStart value → projection.sourceState value 0 = 0
  source_step : ∀ value x, projection.sourceState value x =
    projection.move (projection.sourceState (shorter projection.ternary value) (x / projection.base))
      (projection.column value) (x % projection.base)
  result_start : ∀ value, projection.AtStart value → projection.resultState value = projection.state 0
  result_step : ∀ value, projection.resultState value =
    entry (projection.result.row (projection.resultState (shorter projection.ternary value)))
      (entry projection.resultColumns (projection.column value))

private theorem lastEntry_visible {ternary hidden entries x : Nat} {positions : List Nat} {value : Nat → Nat}
    (visible : ∀ position ∈ positions, position < hidden) :
    lastEntry ternary positions entries (withValue value hidden x) = lastEntry ternary positions entries value :=
  congrArg (entry entries) <| letterAt_congr fun position listed => by
    simp [lastDigit, withValue_eq, Nat.ne_of_lt (visible position listed)]

private theorem lastEntry_hidden {ternary hidden x : Nat} {value : Nat → Nat} :
    lastEntry ternary [hidden] digitTable (withValue value hidden x) = x % baseOf ternary hidden := by
  have identity : ∀ digit < 3, entry digitTable digit = digit := by decide
  have isDigit := Nat.lt_of_lt_of_le (Nat.mod_lt x (baseOf_pos ternary hidden)) (baseOf_bounds ternary hidden).right
  simpa [lastEntry, letterAt_eq, lastDigit, withValue_eq] using identity _ isDigit

private theorem shorter_withValue (ternary hidden x : Nat) (value : Nat → Nat) :
    shorter ternary (withValue value hidden x) = withValue (shorter ternary value) hidden (x / baseOf ternary hidden) := by
  funext track
  by_cases same : track = hidden <;> simp [shorter, withValue_eq, same]

theorem moves_of_checkStart (check : projection.checkStart = true) : projection.Moves := by
  simp only [checkStart, and_then_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at check
  obtain ⟨sourceFits, resultFits, nonempty, startState, letters⟩ := check
  have source := reads_of_canRead sourceFits
  have result := reads_of_canRead resultFits
  have columns (value : Nat → Nat) (x : Nat) :=
    allLetters_sound letters (fun position listed => Nat.lt_succ_of_lt (descending_below _ position listed)) (by simp)
      source.below (fun position listed => Nat.lt_succ_of_lt (result.below position listed))
      (withValue value projection.count x)
  simp only [force_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq, lastEntry_hidden, lastEntry_visible result.below,
    lastEntry_visible (descending_below _)] at columns
  refine ⟨nonempty, fun value => (columns value 0).left, ?_, ?_, ?_, ?_⟩
  · refine fun value zero => source.start _ fun track below => ?_
    rw [withValue_eq]
    split
    · rfl
    · exact zero track (by omega)
  · intro value x
    rw [sourceState, source.step, shorter_withValue, ← (columns value x).right.left]
    rfl
  · exact fun value zero => (result.start value zero).trans startState.symm
  · intro value
    rw [resultState, result.step, ← (columns value 0).right.right]
    rfl

/-- Any state that follows a reached state is reached too, with one more digit on the hidden track. -/
theorem Moves.one_more_digit (moves : projection.Moves) (value : Nat → Nat) (x : Nat) {digit : Nat}
    (isDigit : digit < projection.base) :
    projection.sourceState value (projection.base * x + digit) =
      projection.move (projection.sourceState (shorter projection.ternary value) x) (projection.column value) digit := by
  rw [moves.source_step, Nat.mul_add_div (by omega), Nat.mul_add_mod, Nat.div_eq_of_lt isDigit,
    Nat.mod_eq_of_lt isDigit, Nat.add_zero]

/-- Every transition that the visible tracks can take is right for the side. -/
abbrev RightTransitions (projection : Projection) (side : Bool) : Prop :=
  ∀ node < projection.size, ∀ value, projection.RightTransition side node (projection.column value)

/-! ## The side `true` -/

theorem first_set_reached (moves : projection.Moves) (check : projection.checkFirstSet true = true) (index : Nat)
    (listed : index < projection.memberCount 0) (value : Nat → Nat) (zero : projection.AtStart value) :
    ∃ x, projection.sourceState value x = entry (projection.members 0) index := by
  induction index using Nat.strongRecOn generalizing value with | _ index ih
  have origin := allBelow_iff.mp check index listed
  unfold checkOrigin at origin
  cases isStart : Nat.beq (entry (projection.members 0) index) 0 with
  | true => exact ⟨0, by rw [moves.source_start value zero, Nat.eq_of_beq_eq_true isStart]⟩
  | false =>
    simp only [isStart, force_eq, and_then_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at origin
    have ⟨earlier, follows⟩ := origin
    have ⟨x, reached⟩ := ih _ earlier (Nat.lt_trans earlier listed) _ zero.shorter
    have longer := moves.one_more_digit value x (Nat.mod_lt (projection.origin index) (baseOf_pos _ _))
    rw [reached, zero.column] at longer
    exact ⟨_, longer.trans follows.symm⟩

theorem members_reached (moves : projection.Moves) (first : projection.checkFirstSet true = true)
    (transitions : projection.RightTransitions true) (value : Nat → Nat) :
    ∃ node < projection.size, projection.state node = projection.resultState value ∧
      ∀ state, projection.Has node state → ∃ x, projection.sourceState value x = state := by
  induction value using tracks_induction projection.ternary projection.count with
  | start value zero =>
    refine ⟨0, moves.nonempty, (moves.result_start value zero).symm, ?_⟩
    rintro _ ⟨index, listed, rfl⟩
    exact first_set_reached moves first index listed value zero
  | step value ih =>
    obtain ⟨node, listed, state, reached⟩ := ih
    have transition := transitions node listed value
    refine ⟨_, transition.listed, by rw [transition.state, state, ← moves.result_step], fun next member => ?_⟩
    obtain ⟨before, memberBefore, digit, isDigit, rfl⟩ := transition.only_reached rfl next member
    obtain ⟨x, rfl⟩ := reached before memberBefore
    exact ⟨_, moves.one_more_digit value x isDigit⟩

/-! ## The side `false` -/

theorem next_set_complete (moves : projection.Moves) {node x : Nat} {value : Nat → Nat}
    (transition : projection.RightTransition false node (projection.column value))
    (member : projection.Has node (projection.sourceState (shorter projection.ternary value) (x / projection.base))) :
    projection.Has (entry (projection.row node) (projection.column value)) (projection.sourceState value x) :=
  transition.all_reached rfl _ ⟨_, member, _, Nat.mod_lt x (baseOf_pos _ _), (moves.source_step value x).symm⟩

theorem first_set_complete (moves : projection.Moves) (check : projection.checkFirstSet false = true)
    (transitions : projection.RightTransitions false) (x : Nat) (value : Nat → Nat) (zero : projection.AtStart value) :
    projection.Has 0 (projection.sourceState value x) := by
  simp only [checkFirstSet, and_then_eq, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at check
  have ⟨nonempty, hasStart, stays⟩ := check
  induction x using Nat.strongRecOn generalizing value with | _ x ih
  by_cases finished : x = 0
  · rw [finished, moves.source_start value zero]
    exact ⟨0, nonempty, hasStart⟩
  · have smaller : x / projection.base < x := Nat.div_lt_self (by omega) (baseOf_bounds _ _).left
    have member := next_set_complete moves (transitions 0 moves.nonempty value) (ih _ smaller _ zero.shorter)
    rwa [zero.column, stays] at member

theorem reached_are_members (moves : projection.Moves) (first : projection.checkFirstSet false = true)
    (transitions : projection.RightTransitions false) (value : Nat → Nat) :
    ∃ node < projection.size, projection.state node = projection.resultState value ∧
      ∀ x, projection.Has node (projection.sourceState value x) := by
  induction value using tracks_induction projection.ternary projection.count with
  | start value zero =>
    refine ⟨0, moves.nonempty, (moves.result_start value zero).symm, ?_⟩
    exact fun x => first_set_complete moves first transitions x value zero
  | step value ih =>
    obtain ⟨node, listed, state, members⟩ := ih
    have transition := transitions node listed value
    refine ⟨_, transition.listed, by rw [transition.state, state, ← moves.result_step], ?_⟩
    exact fun x => next_set_complete moves transition (members _)

/-! ## Both sides -/

/--
If a certificate passes the check for a side, its result bounds from that side the claim that some hidden value
makes the source accept. The tasks below `checked` have been checked in earlier theorems.
-/
theorem sound (projection : Projection) (side : Bool) {checked : Nat}
    (earlier : Passed (projection.checkTask side) checked) (check : projection.check side checked = true)
    (value : Nat → Nat) :
    Bound side (projection.result.Accepts (pick projection.resultPositions value))
      (∃ x, projection.source.Accepts (pick projection.sourcePositions (withValue value projection.count x))) := by
  simp only [Projection.check, and_then_eq, Bool.and_eq_true] at check
  obtain ⟨start, first, lastBlock⟩ := check
  have moves := moves_of_checkStart start
  have tasks (node : Nat) (listed : node < projection.size) (value : Nat → Nat) :=
    of_tasks (earlier.more lastBlock) listed (moves.isColumn value)
  have transitions : projection.RightTransitions side := fun node listed value => (tasks node listed value).left
  cases side with
  | true =>
    intro ⟨accepted⟩
    obtain ⟨node, listed, state, reached⟩ := members_reached moves first transitions value
    have answer := of_checkAnswer (tasks node listed value).right (state ▸ accepted)
    obtain ⟨final, member, accepting⟩ := answer.mpr rfl
    obtain ⟨x, rfl⟩ := reached final member
    exact ⟨x, ⟨accepting⟩⟩
  | false =>
    intro ⟨x, ⟨accepting⟩⟩
    obtain ⟨node, listed, state, members⟩ := reached_are_members moves first transitions value
    refine ⟨Bool.of_not_eq_false fun rejected => ?_⟩
    have answer := of_checkAnswer (tasks node listed value).right (state ▸ rejected)
    exact Bool.noConfusion (answer.mp ⟨_, members x, accepting⟩)

end Hanoi.Automata.Projection
