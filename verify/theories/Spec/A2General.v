(* Theorems 2 and 3 of Hanneke (2007), on any probability space and for infinite classes. They are
   about the program in Figure1.v. *)

From Coq Require Import Arith List Reals.
From Labelproof Require Import Spec.Geometry Spec.Confidence Spec.A2 Spec.A2Theorems.
From Labelproof Require Import Spec.Measure Spec.Classes Spec.Figure1.
Local Open Scope R_scope.

(** The number n-hat of Figure 1. *)
Definition printed_n_hat (d : nat) (epsilon delta : R) : R :=
  a2_log2 (64 / epsilon ^ 2 * (INR d * ln (8 / epsilon) + ln (8 / (epsilon * delta))))
  * a2_log2 (4 / epsilon).

(** G(m, delta / n-hat). One repair: it is 1 below d examples, where the paper has that only for
    m = 0. *)
Definition printed_G (d : nat) (epsilon delta : R) (m : nat) : R :=
  if (m <? d)%nat then 1 else vc_radius d m (delta / printed_n_hat d epsilon delta).

(** A² as the paper runs it, on a class of VC dimension at most d. *)
Definition printed_a2 {X} (C : concept_class X) D (d : nat) (epsilon delta : R) : inputs X :=
  {| the_C := C; the_D := D; the_epsilon := epsilon; the_delta := delta;
     the_n_hat := printed_n_hat d epsilon delta; the_G := printed_G d epsilon delta |}.

(** What all the theorems assume. The paper does not ask that the class be separable, but its
    Lemma 2 needs some such condition. *)
Definition general_setting {X} (C : concept_class X) D (d : nat) (epsilon delta : R) : Prop :=
  measurable_class C D /\ separable C /\ (1 <= d)%nat /\ dimension_at_most C d
  /\ 0 < epsilon < 1 /\ 0 < delta < 1.

(** A² always halts, and with probability 1 - delta its error is at most nu + share * epsilon. *)
Definition correct_general_with (share : R) : Prop :=
  forall X (C : concept_class X) D d epsilon delta, general_setting C D d epsilon delta ->
  let P := printed_a2 C D d epsilon delta in
  always_halts P /\ probably P (errs_at_most P (noise_rate C D + share * epsilon)).

(** A² always halts, and with probability 1 - delta its error is at most nu + epsilon. *)
Definition correct_general : Prop := correct_general_with 1.

(** All real thresholds, on infinitely many points with noisy labels, meet the hypotheses at
    epsilon = delta = 1/8. The loop is entered, and some concept is a bad answer. *)
Definition correct_general_instance : Prop :=
  let P := printed_a2 real_thresholds noisy_harmonic 1 (1 / 8) (1 / 8) in
  general_setting real_thresholds noisy_harmonic 1 (1 / 8) (1 / 8) /\ goes_on P (step_0 P)
  /\ exists h, real_thresholds h
     /\ er noisy_harmonic h > noise_rate real_thresholds noisy_harmonic + 1 / 8.

(** False: the same with error at most nu + 0.99 epsilon. *)
Definition correct_general_control : Prop := correct_general_with (99 / 100).

(** Delta(B(h, r)) <= theta r for every concept h and every r > r0. The disagreement coefficient is
    the least such theta. *)
Definition is_rate_bound X (C : concept_class X) (D : space (X * bool)) (r0 theta : R) : Prop :=
  forall h r, C h -> r > r0 ->
  dispute_rate D (concept_ball C (outer (marginal_of D)) h r) <= theta * r.

(** Take an admitted theta >= 1, and a power of two M with G(M) <= epsilon / (16 theta (nu +
    epsilon)). With probability 1 - delta A² has error at most nu + epsilon, and asks for at most
    2 M (ceiling(log2(4/epsilon)) - 1) labels. *)
Definition label_bound_general_for
    (admitted : forall X, concept_class X -> space (X * bool) -> R -> R -> Prop) : Prop :=
  forall X (C : concept_class X) D d epsilon delta theta power,
  let P := printed_a2 C D d epsilon delta in
  let nu := noise_rate C D in
  general_setting C D d epsilon delta -> 1 <= theta -> admitted X C D (nu + epsilon) theta ->
  printed_G d epsilon delta (2 ^ power) <= epsilon / (16 * theta * (nu + epsilon)) ->
  probably P (fun s => errs_at_most P (nu + epsilon) s /\
    INR (requests s) <= 2 * 2 ^ power * (a2_ceiling (a2_log2 (4 / epsilon)) - 1)).

(** The explicit label bound, for any theta >= 1 that bounds the rates above nu + epsilon. *)
Definition label_bound_general : Prop := label_bound_general_for is_rate_bound.

(** The same thresholds meet the hypotheses, with theta = 2 and M = 2^17. *)
Definition label_bound_general_instance : Prop :=
  let nu := noise_rate real_thresholds noisy_harmonic in
  general_setting real_thresholds noisy_harmonic 1 (1 / 8) (1 / 8)
  /\ is_rate_bound R real_thresholds noisy_harmonic (nu + 1 / 8) 2
  /\ printed_G 1 (1 / 8) (1 / 8) (2 ^ 17) <= 1 / 8 / (16 * 2 * (nu + 1 / 8)).

(** False: the same for any theta >= 1, whether it bounds the rates or not. *)
Definition label_bound_general_control : Prop := label_bound_general_for (fun _ _ _ _ _ => True).

(** For epsilon <= 1/2, with probability 1 - delta A² has error at most nu + epsilon, and asks for
    at most 400000 theta^power (nu^2/epsilon^2 + 1) (d ln(1/epsilon) + ln(1/delta)) ln(1/epsilon)
    labels, where theta is the disagreement coefficient. *)
Definition theorem_2_general_with (power : nat) : Prop :=
  forall X (C : concept_class X) D d epsilon delta theta,
  let P := printed_a2 C D d epsilon delta in
  let nu := noise_rate C D in
  general_setting C D d epsilon delta -> epsilon <= 1 / 2 ->
  is_coefficient_of C D (nu + epsilon) theta ->
  probably P (fun s => errs_at_most P (nu + epsilon) s /\
    INR (requests s) <= 400000 * theta ^ power * (nu ^ 2 / epsilon ^ 2 + 1)
                        * (INR d * ln (1 / epsilon) + ln (1 / delta)) * ln (1 / epsilon)).

(** Theorem 2, with theta squared, and 400000 for the constant of its O(). Every class has a
    disagreement coefficient, so that hypothesis leaves none out. *)
Definition theorem_2_general : Prop :=
  theorem_2_general_with 2 /\
  forall X (C : concept_class X) D r0, is_probability_space D -> (exists h, C h) -> 0 < r0 ->
  exists theta, is_coefficient_of C D r0 theta.

(** The same thresholds meet the hypotheses. Their noise rate is 1/16, and their coefficient 2. *)
Definition theorem_2_general_instance : Prop :=
  general_setting real_thresholds noisy_harmonic 1 (1 / 8) (1 / 8)
  /\ noise_rate real_thresholds noisy_harmonic = 1 / 16
  /\ is_coefficient_of real_thresholds noisy_harmonic (1 / 16 + 1 / 8) 2.

(** False: the same with theta in place of its square. *)
Definition theorem_2_general_control : Prop := theorem_2_general_with 1.

(** A² has asked for at least t^2 (ln(4/delta) + 2 d ln t) labels. *)
Definition has_asked_many {X} (d : nat) (delta t : R) (s : variables X) : Prop :=
  INR (requests s) >= t ^ 2 * (ln (4 / delta) + 2 * INR d * ln t).

(** Let the concept h make no error, let r >= epsilon, and let Delta(B(h, r)) >= t r for a large t.
    Then with probability 1 - delta A² asks that many labels. *)
Definition lower_bound_general_for (large : R -> Prop) : Prop :=
  forall X (C : concept_class X) D d epsilon delta h r t, general_setting C D d epsilon delta ->
  C h -> er D h = 0 -> r >= epsilon ->
  dispute_rate D (concept_ball C (outer (marginal_of D)) h r) >= t * r -> large t ->
  probably (printed_a2 C D d epsilon delta) (has_asked_many d delta t).

(** Theorem 3. The lower bound holds for every t > 1. And, as the paper puts it: take any class and
    marginal, and their disagreement coefficient theta at nu = 0. For each t between 1 and theta
    there is a noiseless oracle under which the bound holds. No ball need attain theta itself. *)
Definition theorem_3_general : Prop :=
  lower_bound_general_for (fun t => t > 1) /\
  forall X (C : concept_class X) D d epsilon delta theta t, general_setting C D d epsilon delta ->
  is_coefficient_of C D epsilon theta -> 1 < t < theta ->
  exists h, C h /\
  let noiseless := labelled_by h (marginal_of D) in
  noise_rate C noiseless = 0
  /\ probably (printed_a2 C noiseless d epsilon delta) (has_asked_many d delta t).

(** All real thresholds meet the hypotheses, with the one at 1/2 for h, r = 1/4 and t = 2. *)
Definition theorem_3_general_instance : Prop :=
  let h := threshold_at (1 / 2) in
  let D := labelled_by h harmonic in
  general_setting real_thresholds D 1 (1 / 8) (1 / 8) /\ real_thresholds h /\ er D h = 0
  /\ dispute_rate D (concept_ball real_thresholds (outer (marginal_of D)) h (1 / 4)) >= 2 * (1 / 4)
  /\ is_coefficient_of real_thresholds D (1 / 8) 2.

(** False: the lower bound for every t >= 1. *)
Definition theorem_3_general_control : Prop := lower_bound_general_for (fun t => t >= 1).
