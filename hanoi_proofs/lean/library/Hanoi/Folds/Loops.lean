import Hanoi.Facts.Order
import Hanoi.Folds.Words
/-!
# Loops over all states

A state about which nothing is known is the first letters of some word. Where a proof needs
instances, it tries a few states: the towers, or those of a counterexample.
-/
namespace Hanoi.Folds

variable {α β : Type} {k : Nat} {P : State → Prop} {few : List State}

theorem some_word (found : ∃ s ∈ states k, P s) (impossible : ∀ s : Word, ¬ P (first k s)) : False := by
  have ⟨s, present, holds⟩ := found
  rw [mem_states, nat_natCast] at present
  exact impossible (wordOf s) (by rwa [← present, first_wordOf])

theorem towers_subset (n : Number) : [tower a n, tower b n, tower c n] ⊆ states n := by
  simp [mem_states, tower]

theorem subset_states (sizes : ∀ s ∈ few, len s = k) : few ⊆ states k := fun s present => by
  rw [mem_states, nat_natCast]
  exact Rat.natCast_inj.mp (sizes s present)

theorem none_of_few (subset : few ⊆ states k) (none : ¬ ∃ s ∈ states k, P s) : ¬ ∃ s ∈ few, P s :=
  fun ⟨s, present, holds⟩ => none ⟨s, subset present, holds⟩

theorem some_of_few (subset : few ⊆ states k) (enough : (∃ s ∈ states k, P s) → ∃ s ∈ few, P s) :
    (∃ s ∈ states k, P s) = ∃ s ∈ few, P s :=
  propext ⟨enough, fun ⟨s, present, holds⟩ => ⟨s, subset present, holds⟩⟩

/-! ## A list that is made from fewer states has fewer items -/

variable {xs ys : List α}

theorem map_subset {f : α → β} (subset : ys ⊆ xs) : map ys f ⊆ map xs f :=
  List.map_subset f subset

theorem filter_subset {Q : α → Prop} [DecidablePred Q] (subset : ys ⊆ xs) : filter ys Q ⊆ filter xs Q :=
  List.filter_subset _ subset

theorem flat_map_subset {f g : α → List β} (outer : ys ⊆ xs) (inner : ∀ x, g x ⊆ f x) :
    flat_map ys g ⊆ flat_map xs f := by
  intro y present
  have ⟨x, source, within⟩ := List.mem_flatMap.mp present
  exact List.mem_flatMap.mpr ⟨x, outer source, inner x within⟩

/-! ## Extremes that a few items attain -/

theorem maximum_of_few {xs ys : List Number} (subset : ys ⊆ xs) (enough : ∀ x ∈ xs, ∃ y ∈ ys, x ≤ y) :
    maximum xs = maximum ys := by
  cases xs with
  | nil => rw [List.subset_nil.mp subset]
  | cons x rest =>
    have ⟨_, present, _⟩ := enough x List.mem_cons_self
    have ⟨attained, greatest⟩ := maximum_is_greatest present
    refine maximum_eq (subset attained) fun other listed => ?_
    have ⟨y, present, above⟩ := enough other listed
    exact Rat.le_trans above (greatest y present)

theorem minimum_of_few {xs ys : List Number} (subset : ys ⊆ xs) (enough : ∀ x ∈ xs, ∃ y ∈ ys, x ≥ y) :
    minimum xs = minimum ys := by
  cases xs with
  | nil => rw [List.subset_nil.mp subset]
  | cons x rest =>
    have ⟨_, present, _⟩ := enough x List.mem_cons_self
    have ⟨attained, least⟩ := minimum_is_least present
    refine minimum_eq (subset attained) fun other listed => ?_
    have ⟨y, present, below⟩ := enough other listed
    exact Rat.le_trans (least y present) below

end Hanoi.Folds
