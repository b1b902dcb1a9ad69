(* The variant of A² that ends section 5 of Hanneke (2007): the program of Figure1.v, run on an
   epsilon/2-cover at accuracy epsilon/2, with the confidence radius of a finite class. *)

From Coq Require Import Arith List Reals.
From Labelproof Require Import Spec.A2 Spec.A2Theorems Spec.Measure Spec.Classes Spec.Figure1.
Import ListNotations.
Local Open Scope R_scope.

(** The list holds concepts of C, and every concept of C is within the radius of one of them. *)
Definition is_cover_of {X} (C : concept_class X) (D : space (X * bool)) (radius : R)
    (cover : list (X -> bool)) : Prop :=
  (forall g, In g cover -> C g) /\
  forall h, C h -> exists g, In g cover /\ Pr D (fun z => h (fst z) <> g (fst z)) <= radius.

(** Hoeffding's radius for m examples, with delta shared between N concepts. It is 1 for m = 0. *)
Definition hoeffding_G (N : nat) (delta : R) (m : nat) : R :=
  if (m =? 0)%nat then 1 else sqrt (ln (2 * INR N / delta) / (2 * INR m)).

(** The paper names no n-hat for this variant. A number n >= 1 will do if it is at least the
    number of phases times the rounds of a phase, which ends once twice the radius is within the
    accuracy. *)
Definition enough_rounds (N : nat) (accuracy delta : R) (n : nat) : Prop :=
  let size := 2 * ln (2 * INR N * INR n / delta) / accuracy ^ 2 in
  (1 <= n)%nat /\
  (a2_ceiling (a2_log2 (4 / accuracy)) - 1) * (a2_ceiling (a2_log2 size) + 1) <= INR n.

(** n is the least such number. *)
Definition fewest_rounds (N : nat) (accuracy delta : R) (n : nat) : Prop :=
  enough_rounds N accuracy delta n /\ forall k, enough_rounds N accuracy delta k -> (n <= k)%nat.

(** A² on the cover, at accuracy epsilon/2, with delta shared between n rounds. *)
Definition a2_on_cover {X} (cover : list (X -> bool)) D (epsilon delta : R) (n : nat) : inputs X :=
  {| the_C := fun h => In h cover; the_D := D; the_epsilon := epsilon / 2; the_delta := delta;
     the_n_hat := INR n; the_G := hoeffding_G (length cover) (delta / INR n) |}.

(** On any list of concepts it halts, and with probability 1 - delta is within epsilon/2 of the best
    of the list. *)
Definition finite_class_correct : Prop :=
  forall X (cover : list (X -> bool)) D epsilon delta n, let C := fun h => In h cover in
  measurable_class C D -> cover <> [] -> 0 < epsilon < 1 -> 0 < delta < 1 ->
  fewest_rounds (length cover) (epsilon / 2) delta n ->
  let P := a2_on_cover cover D epsilon delta n in
  always_halts P /\ probably P (errs_at_most P (noise_rate C D + epsilon / 2)).

(** What the theorem assumes. The class need not be separable, nor of finite VC dimension. *)
Definition cover_setting {X} (C : concept_class X) D cover (epsilon delta : R) (n : nat) : Prop :=
  measurable_class C D /\ cover <> [] /\ is_cover_of C D (epsilon / 2) cover
  /\ 0 < epsilon < 1 /\ 0 < delta < 1 /\ fewest_rounds (length cover) (epsilon / 2) delta n.

(** The variant always halts, and with probability 1 - delta its error is at most
    nu + share * epsilon. Here nu is the noise rate of the whole class. *)
Definition cover_correct_with (share : R) : Prop :=
  forall X (C : concept_class X) D cover epsilon delta n, cover_setting C D cover epsilon delta n ->
  let P := a2_on_cover cover D epsilon delta n in
  always_halts P /\ probably P (errs_at_most P (noise_rate C D + share * epsilon)).

(** For epsilon <= 1/2, with probability 1 - delta it has error at most nu + epsilon, and asks for
    at most 2000000 theta^2 (nu^2/epsilon^2 + 1) ln(N log2(1/epsilon) / delta) ln(1/epsilon) labels.
    Here N is the size of the cover, and theta the disagreement coefficient of the whole class. *)
Definition cover_label_bound : Prop :=
  forall X (C : concept_class X) D cover epsilon delta n theta,
  let P := a2_on_cover cover D epsilon delta n in
  let nu := noise_rate C D in
  cover_setting C D cover epsilon delta n -> epsilon <= 1 / 2 ->
  is_coefficient_of C D (nu + epsilon) theta ->
  probably P (fun s => errs_at_most P (nu + epsilon) s /\
    INR (requests s) <= 2000000 * theta ^ 2 * (nu ^ 2 / epsilon ^ 2 + 1)
      * ln (INR (length cover) * a2_log2 (1 / epsilon) / delta) * ln (1 / epsilon)).

(** The cover variant is correct, and within the printed order. The least number of rounds always
    exists, so that hypothesis leaves nothing out. *)
Definition cover_variant : Prop :=
  cover_correct_with 1 /\ cover_label_bound /\
  forall N epsilon delta, (1 <= N)%nat -> 0 < epsilon < 1 -> 0 < delta < 1 ->
  exists n, fewest_rounds N (epsilon / 2) delta n.

(** Four thresholds cover all the real ones, on infinitely many points with noisy labels, at
    epsilon = delta = 1/8. The loop is entered. *)
Definition cover_variant_instance : Prop :=
  let cover := map threshold_at [1; 1 / 2; 1 / 3; 1 / 4] in
  exists n, cover_setting real_thresholds noisy_harmonic cover (1 / 8) (1 / 8) n /\
  let P := a2_on_cover cover noisy_harmonic (1 / 8) (1 / 8) n in goes_on P (step_0 P).

(** False: the same with error at most nu + 0.99 epsilon. *)
Definition cover_variant_control : Prop := cover_correct_with (99 / 100).
