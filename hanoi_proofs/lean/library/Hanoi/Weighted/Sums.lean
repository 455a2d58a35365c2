import Hanoi.Atoms.Codes
import Hanoi.Facts.Rising
import Hanoi.Puzzle.Moves
import Hanoi.Weighted.Operations
/-!
# The sum over a list

An automaton accepts the numbers that encode the items of the list. To add up over all numbers on a track, a
weighted automaton takes the steps for all digits of that track at once.
-/
namespace Hanoi.Weighted
open Automata Combination

variable {α σ : Type} {bases values : List Nat}

/-! ## Sums over the numbers below a bound -/

def sumBelow : Nat → (Nat → Number) → Number
  | 0, _ => 0
  | count + 1, f => sumBelow count f + f count

theorem sumBelow_congr {count : Nat} {f g : Nat → Number} (same : ∀ i < count, f i = g i) :
    sumBelow count f = sumBelow count g := by
  induction count <;> grind [sumBelow]

theorem sumBelow_add (first second : Nat) (f : Nat → Number) :
    sumBelow (first + second) f = sumBelow first f + sumBelow second fun i => f (first + i) := by
  induction second with
  | zero => exact (Rat.add_zero _).symm
  | succ second ih => rw [← Nat.add_assoc, sumBelow, sumBelow, ih, Rat.add_assoc]

theorem sumBelow_by_last_digit (base count : Nat) (f : Nat → Number) :
    sumBelow (base * count) f = sumBelow count fun i => sumBelow base fun digit => f (base * i + digit) := by
  induction count with
  | zero => rfl
  | succ count ih => rw [Nat.mul_succ, sumBelow_add, ih, sumBelow]

/-- Adding up over the members of a list is adding up over the list. -/
theorem sumBelow_members {codes : List Nat} {count : Nat} (f : Nat → Number) (distinct : codes.Nodup)
    (small : ∀ code ∈ codes, code < count) :
    sumBelow count (fun i => if i ∈ codes then f i else 0) = (codes.map f).sum := by
  induction codes with
  | nil =>
    clear small
    induction count <;> simp_all [sumBelow, Rat.add_zero]
  | cons code codes ih =>
    rw [List.forall_mem_cons] at small
    rw [List.nodup_cons] at distinct
    have apart (count : Nat) : sumBelow count (fun i => if i ∈ code :: codes then f i else 0) =
        (if code < count then f code else 0) + sumBelow count (fun i => if i ∈ codes then f i else 0) := by
      have absent := distinct.left
      clear ih small distinct
      induction count <;> grind [sumBelow]
    rw [apart, if_pos small.left, ih distinct.right small.right, List.map_cons, List.sum_cons]

/-! ## The sum over the first track -/

noncomputable def summed (base : Nat) (W : Weighted σ) : Weighted σ where
  start := W.start
  step digits state := Nat.rec [] (fun digit rest => join rest (W.step (digit :: digits) state)) base
  out := W.out

theorem total_summed (base : Nat) (W : Weighted σ) (digits : List Nat) (state : σ) (f : σ → Number) :
    total ((summed base W).step digits state) f = sumBelow base fun digit => total (W.step (digit :: digits) state) f := by
  induction base with
  | zero => rfl
  | succ base ih => exact (total_join _ _ f).trans (congrArg (· + _) ih)

theorem run_sumBelow (W : Weighted σ) (length count : Nat) (f : Nat → σ → Number) :
    W.run bases length values (fun state => sumBelow count fun i => f i state) =
      sumBelow count fun i => W.run bases length values (f i) := by
  induction count <;> simp only [sumBelow, run_zero, run_add, *]

theorem run_summed (base : Nat) (W : Weighted σ) (length : Nat) (f : σ → Number) :
    (summed base W).run bases length values f =
      sumBelow (base ^ length) fun value => W.run (base :: bases) length (value :: values) f := by
  induction length generalizing values f with
  | zero => exact (Rat.zero_add _).symm
  | succ length ih =>
    rw [run, ih, Nat.pow_succ', sumBelow_by_last_digit]
    simp only [total_summed, run_sumBelow]
    refine sumBelow_congr fun value _ => sumBelow_congr fun digit small => ?_
    have quotient : (base * value + digit) / base = value := by
      rw [Nat.mul_add_div (by omega), Nat.div_eq_of_lt small, Nat.add_zero]
    rw [run, withoutLastDigits_cons, lastDigits_cons, quotient, Nat.mul_add_mod, Nat.mod_eq_of_lt small]

/-! ## Lists whose items have codes -/

/-- The items are distinct and of one kind, and different values of that kind have different codes. -/
structure Encodes (Kind : α → Prop) (encode : α → Nat) (items : List α) : Prop where
  distinct : items.Nodup
  kind : ∀ item ∈ items, Kind item
  injective : ∀ x y, Kind x → Kind y → encode x = encode y → x = y

theorem natural_of_mem_range {start stop x : Number} (natural : Natural start) (present : x ∈ range start stop) :
    ∃ k : Nat, x = k := by
  obtain ⟨first, rfl⟩ := natural.eq_cast
  obtain ⟨k, _, rfl⟩ := mem_range_iff_cast.mp present
  exact ⟨first + k, (Rat.natCast_add _ _).symm⟩

theorem Encodes.binary (start stop : Number) (natural : Natural start) : Encodes Binary nat (range start stop) where
  distinct := Rising.nodup (pairwise_range start stop)
  kind _ := natural_of_mem_range natural
  injective := by
    rintro _ _ ⟨j, rfl⟩ ⟨k, rfl⟩ same
    simpa using same

theorem power_injective : ∀ x y, Unary x → Unary y → power x = power y → x = y := by
  rintro _ _ ⟨j, rfl⟩ ⟨k, rfl⟩ same
  rw [power_natCast, power_natCast] at same
  rw [(Nat.pow_right_inj (by decide)).mp same]

theorem Encodes.unary (start stop : Number) (natural : Natural start) : Encodes Unary power (range start stop) where
  distinct := Rising.nodup (pairwise_range start stop)
  kind _ := natural_of_mem_range natural
  injective := power_injective

theorem Encodes.places (x : Number) : Encodes Unary power (places_of_ones x) where
  distinct := List.pairwise_map.mpr ((List.nodup_range.filter _).imp (mt Rat.natCast_inj.mp))
  kind _ present := (List.mem_map.mp present).imp fun _ found => found.right.symm
  injective := power_injective

theorem code_injective {s t : State} (lengths : s.length = t.length) (same : code s = code t) : s = t := by
  refine List.ext_getElem lengths fun i first second => Atoms.digit_inj.mp ?_
  have digits := Atoms.digit_of_code s i
  rw [same, Atoms.digit_of_code t i] at digits
  simpa [first, second] using digits.symm

theorem nodup_listsOfPegs (k : Nat) : (listsOfPegs k).Nodup := by
  induction k with
  | zero => decide
  | succ k ih =>
    refine List.pairwise_flatMap.mpr ⟨fun _ _ => by simp [pegs], ih.imp fun different => ?_⟩
    simp [pegs, different]

theorem Encodes.states (n : Number) : Encodes (fun s => s ∈ states n) code (states n) where
  distinct := nodup_listsOfPegs _
  kind _ := id
  injective _ _ first second := code_injective ((mem_states.mp first).trans (mem_states.mp second).symm)

/-! ## The sum over a list -/

theorem sum_filter (items : List α) (P : α → Prop) [DecidablePred P] (f : α → Number) :
    sum (map (filter items P) f) = sum (map items fun item => if P item then f item else 0) := by
  simp only [sum, map, filter]
  induction items with
  | nil => rfl
  | cons item items ih => by_cases holds : P item <;> simp [holds, ih, Rat.zero_add]

theorem sum_perm {xs ys : List α} (same : xs.Perm ys) (f : α → Number) : sum (map xs f) = sum (map ys f) := by
  simp only [sum, map]
  induction same <;> grind

/-- A natural number is the count of the numbers below it. -/
theorem count_below (x : Number) (natural : Natural x) : x = sum (map (range 0 x) fun _ => 1) := by
  obtain ⟨k, rfl⟩ := natural.eq_cast
  rw [show range 0 k = range 0 (0 + k) by rw [Rat.zero_add], range_add_natCast, sum, map, List.map_map]
  clear natural
  induction k with
  | zero => rfl
  | succ k ih =>
    rw [List.range_succ_eq_map, List.map_cons, List.map_map, List.sum_cons, Rat.natCast_add, Rat.add_comm, ih]
    rfl

theorem sum_all (items : List α) (f : α → Number) :
    sum (map items f) = sum (map items fun item => if True then f item else 0) :=
  rfl

/-- A value of a function is a sum with one term. That gives its argument a track. -/
theorem sum_single (f : Number → Number) (x : Number) : f x = sum (map (range x (x + 1)) f) := by
  rw [show range x (x + 1) = _ from range_add_natCast x 1]
  simp [sum, map, Rat.add_zero]

variable {Kind : α → Prop} {encode : α → Nat} {items : List α} {B : Weighted Nat}

/--
`guard` says which numbers are codes, and `member` says which codes are those of the items that count.
The automaton `M` decides both together, with the code on its first track.
-/
theorem Gives.sum_if (encodes : Encodes Kind encode items) (P : α → Prop) {_ : DecidablePred P} (f : α → Number)
    (M : Automaton) (positions : List Nat) (base : Nat) (bases values : List Nat) (guard member : Nat → Prop)
    (can_read : readable (base :: bases) (0 :: values) = true) (suited : suits M positions (base :: bases) = true)
    (guard_iff : ∀ y, guard y ↔ ∃ item, Kind item ∧ encode item = y)
    (both_iff : ∀ y, M.Accepts (select positions (y :: values)) ↔ guard y ∧ member y)
    (member_iff : ∀ item, Kind item → (member (encode item) ↔ item ∈ items ∧ P item))
    (gives : ∀ item, Kind item → item ∈ items ∧ P item → B.Gives (base :: bases) (encode item :: values) (f item)) :
    (summed base (times ((indicator M).on positions) B)).Gives bases values
      (sum (map items fun item => if P item then f item else 0)) := by
  have ⟨proper, lengths⟩ := readable_iff.mp can_read
  have ⟨large, properRest⟩ := properBases_cons.mp proper
  have kind (item : α) (present : item ∈ filter items P) : Kind item := encodes.kind item (mem_filter.mp present).left
  have accepts (y : Nat) : M.Accepts (select positions (y :: values)) ↔ y ∈ (filter items P).map encode := by
    rw [both_iff, guard_iff, List.mem_map]
    grind only [mem_filter]
  have distinct : ((filter items P).map encode).Nodup := by
    refine List.pairwise_map.mpr ((encodes.distinct.filter _).imp_of_mem fun first second different same => ?_)
    exact different (encodes.injective _ _ (kind _ first) (kind _ second) same)
  have each := Eventually.all fun item (present : item ∈ filter items P) =>
    (eventually_below large (encode item)).and (gives item (kind item present) (mem_filter.mp present)).eventually
  refine ⟨((eventually_fits properRest (Nat.succ.inj lengths)).and each).imp fun length ⟨fits, each⟩ => ?_⟩
  have summand (y : Nat) (small : y < base ^ length) :
      (times ((indicator M).on positions) B).run (base :: bases) length (y :: values)
          (times ((indicator M).on positions) B).out =
        if y ∈ (filter items P).map encode then B.run (base :: bases) length (y :: values) B.out else 0 := by
    rw [run_times, run_indicator (values := y :: values) suited lengths (fits.cons small)]
    simp only [accepts]
    split <;> simp
  rw [run_summed, ← sum_filter]
  refine (sumBelow_congr summand).trans ?_
  rw [sumBelow_members _ distinct (List.forall_mem_map.mpr fun item present => (each item present).left), List.map_map]
  exact congrArg List.sum (List.map_congr_left fun item present => (each item present).right)

end Hanoi.Weighted
