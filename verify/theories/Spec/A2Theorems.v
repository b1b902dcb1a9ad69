(* Theorems 2 and 3 of Hanneke (2007), about the program in A2.v. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability Spec.Confidence Spec.A2.
Import ListNotations.
Local Open Scope R_scope.

(** What all the theorems assume. The marginal and the law of the labels are arbitrary. *)
Definition a2_setting (P : a2_problem) : Prop :=
  a2_C P <> [] /\ is_distribution (a2_D P) /\ (1 <= a2_d P)%nat /\ vc_at_most (a2_C P) (a2_d P)
  /\ 0 < a2_epsilon P < 1 /\ 0 < a2_delta P < 1.

(** The noise rate nu: the least error of a concept. *)
Definition a2_nu (P : a2_problem) : R := a2_min (true_error (a2_D P)) (a2_C P).

(** With probability at least 1 - delta, A² ends in a state that has the property. This is for
    every cut-off from n-hat on, which no run reaches. *)
Definition a2_probably (P : a2_problem) (property : a2_state -> Prop) : Prop :=
  forall n, a2_n_hat P <= INR n -> prob (a2_run P n) property >= 1 - a2_delta P.

(** Whatever A² may return from the state s has error at most nu + excess. *)
Definition a2_within (P : a2_problem) (excess : R) (s : a2_state) : Prop :=
  forall h, a2_returns P s h -> true_error (a2_D P) h <= a2_nu P + excess.

(** No probability is lost, and every run leaves the loop within n-hat rounds, with a concept of C
    to return. *)
Definition a2_always_halts (P : a2_problem) : Prop :=
  forall n, a2_n_hat P <= INR n ->
  is_distribution (a2_run P n) /\
  forall s, possible (a2_run P n) s ->
  a2_halted P s = true /\ INR (a2_i s) <= a2_n_hat P /\ exists h, In h (a2_C P) /\ a2_returns P s h.

(** A² always halts, and with probability 1 - delta its error is at most nu + share * epsilon. *)
Definition a2_correct_with (share : R) : Prop :=
  forall P, a2_setting P ->
  a2_always_halts P /\ a2_probably P (a2_within P (share * a2_epsilon P)).

(** A² always halts, and with probability 1 - delta its error is at most nu + epsilon. *)
Definition a2_correct : Prop := a2_correct_with 1.

(** The three thresholds on two equally likely points, with epsilon = delta = 1/8. The labels are
    those of the middle threshold, each flipped with chance [flip]. *)
Definition a2_thresholds (flip : R) : a2_problem :=
  {| a2_C := [[true; true]; [false; true]; [false; false]];
     a2_D := labelled (uniform [0; 1]%nat) (fun x => match x with O => flip | _ => 1 - flip end);
     a2_d := 1; a2_epsilon := 1 / 8; a2_delta := 1 / 8 |}.

(** Noisy thresholds meet the hypotheses. The loop is entered, and some concept is a bad answer. *)
Definition a2_correct_instance : Prop :=
  let P := a2_thresholds (1 / 8) in
  a2_setting P /\ a2_halted P (a2_start P) = false
  /\ exists h, In h (a2_C P) /\ true_error (a2_D P) h > a2_nu P + a2_epsilon P.

(** False: the same with error at most nu + 0.99 epsilon. *)
Definition a2_correct_control : Prop := a2_correct_with (99 / 100).

(** The distance rho(h, g): the chance of a point on which the two concepts differ. *)
Definition a2_rho (P : a2_problem) (h g : row) : R :=
  prob (a2_D P) (fun z => label h (fst z) <> label g (fst z)).

(** Definition 3: the ball B(h, r) of concepts within distance r of h. *)
Definition a2_ball (P : a2_problem) (h : row) (r : R) : list row :=
  filter (fun g => a2_at_most (a2_rho P g h) r) (a2_C P).

(** Delta_r <= theta r for every r > nu + epsilon. *)
Definition a2_bounds_rates (P : a2_problem) (theta : R) : Prop :=
  forall h r, In h (a2_C P) -> r > a2_nu P + a2_epsilon P ->
  a2_rate P (a2_ball P h r) <= theta * r.

(** Definition 4: theta is the disagreement coefficient, the infimum of the positive such bounds. *)
Definition a2_coefficient (P : a2_problem) (theta : R) : Prop :=
  let is_below x := forall bound, 0 < bound -> a2_bounds_rates P bound -> x <= bound in
  is_below theta /\ forall x, is_below x -> x <= theta.

(** The least integer that is at least x. (Int_part rounds down.) *)
Definition a2_ceiling (x : R) : R := - IZR (Int_part (- x)).

(** M is a power of two with G(M, delta') <= epsilon / (16 theta (nu + epsilon)). For theta >= 1
    that makes M >= d. *)
Definition a2_large_sample (P : a2_problem) (theta : R) (M : nat) : Prop :=
  (exists power, M = 2 ^ power)%nat
  /\ a2_G P M <= a2_epsilon P / (16 * theta * (a2_nu P + a2_epsilon P)).

(** The answer is epsilon-good, and took at most this many labels. *)
Definition a2_succeeds (P : a2_problem) (budget : R) (s : a2_state) : Prop :=
  a2_within P (a2_epsilon P) s /\ INR (a2_labels s) <= budget.

(** For every theta >= 1 that is admitted, and every such M (so for the least): with probability
    1 - delta, A² succeeds within 2 M (ceiling(log2(4 / epsilon)) - 1) labels. *)
Definition a2_label_bound_for (admitted : a2_problem -> R -> Prop) : Prop :=
  forall P theta M, a2_setting P -> 1 <= theta -> admitted P theta -> a2_large_sample P theta M ->
  a2_probably P (a2_succeeds P (2 * INR M * (a2_ceiling (a2_log2 (4 / a2_epsilon P)) - 1))).

(** The explicit label bound, for any theta >= 1 that bounds Delta_r / r above nu + epsilon. *)
Definition a2_label_bound : Prop := a2_label_bound_for a2_bounds_rates.

(** Noisy thresholds meet the hypotheses, with theta = 2 and M = 2^17. *)
Definition a2_label_bound_instance : Prop :=
  let P := a2_thresholds (1 / 8) in
  a2_setting P /\ a2_bounds_rates P 2 /\ a2_large_sample P 2 (2 ^ 17).

(** False: the same for any theta >= 1, whether it bounds the rates or not. *)
Definition a2_label_bound_control : Prop := a2_label_bound_for (fun _ _ => True).

(** For epsilon <= 1/2, with probability 1 - delta A² succeeds within
    400000 theta^power (nu^2/epsilon^2 + 1) (d ln(1/epsilon) + ln(1/delta)) ln(1/epsilon)
    labels, where theta is the disagreement coefficient. *)
Definition a2_theorem_2_with (power : nat) : Prop :=
  forall P theta, a2_setting P -> a2_epsilon P <= 1 / 2 -> a2_coefficient P theta ->
  let epsilon := a2_epsilon P in
  a2_probably P (a2_succeeds P
    (400000 * theta ^ power * (a2_nu P ^ 2 / epsilon ^ 2 + 1)
     * (INR (a2_d P) * ln (1 / epsilon) + ln (1 / a2_delta P)) * ln (1 / epsilon))).

(** Theorem 2, with theta squared, and 400000 for the constant of its O(). Every problem has a
    disagreement coefficient, so that hypothesis leaves none out. *)
Definition a2_theorem_2 : Prop :=
  a2_theorem_2_with 2 /\ forall P, a2_setting P -> exists theta, a2_coefficient P theta.

(** Noisy thresholds meet the hypotheses. Their noise rate is 1/8, and their coefficient 2. *)
Definition a2_theorem_2_instance : Prop :=
  let P := a2_thresholds (1 / 8) in
  a2_setting P /\ a2_epsilon P <= 1 / 2 /\ a2_nu P = 1 / 8 /\ a2_coefficient P 2.

(** False: the same with theta in place of its square. *)
Definition a2_theorem_2_control : Prop := a2_theorem_2_with 1.

(** A² has asked for at least t^2 (ln(4/delta) + 2 d ln t) labels. *)
Definition a2_asks_many (P : a2_problem) (t : R) (s : a2_state) : Prop :=
  INR (a2_labels s) >= t ^ 2 * (ln (4 / a2_delta P) + 2 * INR (a2_d P) * ln t).

(** Let the concept h make no error, let r >= epsilon, and let t = Delta(B(h, r)) / r be large.
    Then with probability 1 - delta A² asks that many labels. *)
Definition a2_lower_bound_for (large : R -> Prop) : Prop :=
  forall P h r, a2_setting P -> In h (a2_C P) -> true_error (a2_D P) h = 0 -> r >= a2_epsilon P ->
  let t := a2_rate P (a2_ball P h r) / r in
  large t -> a2_probably P (a2_asks_many P t).

(** The problem with the same marginal, and an oracle that answers as h does. *)
Definition a2_with_target (P : a2_problem) (h : row) : a2_problem :=
  {| a2_C := a2_C P; a2_D := bind (a2_D P) (fun z => ret (fst z, label h (fst z)));
     a2_d := a2_d P; a2_epsilon := a2_epsilon P; a2_delta := a2_delta P |}.

(** Theorem 3. The lower bound holds for every t > 1. And, as the paper puts it: for any class and
    marginal there is a noiseless oracle under which it holds with the disagreement coefficient
    for t, if that is above 1. *)
Definition a2_theorem_3 : Prop :=
  a2_lower_bound_for (fun t => t > 1) /\
  forall P, a2_setting P -> exists h, In h (a2_C P) /\
  let noiseless := a2_with_target P h in
  a2_nu noiseless = 0 /\
  forall theta, a2_coefficient noiseless theta -> theta > 1 ->
  a2_probably noiseless (a2_asks_many noiseless theta).

(** Noiseless thresholds meet the hypotheses, with the middle one for h, r = 1/2 and t = 2. *)
Definition a2_theorem_3_instance : Prop :=
  let P := a2_thresholds 0 in
  let h := [false; true] in
  a2_setting P /\ In h (a2_C P) /\ true_error (a2_D P) h = 0 /\ 1 / 2 >= a2_epsilon P
  /\ a2_rate P (a2_ball P h (1 / 2)) / (1 / 2) = 2 /\ a2_coefficient P 2.

(** False: the lower bound for every t >= 1. *)
Definition a2_theorem_3_control : Prop := a2_lower_bound_for (fun t => t >= 1).
