(** The quantities of Spec/A2.v on lists: minima, rates, balls and the noise rate. *)
From Coq Require Import List Reals Lra Lia Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.A2 Spec.A2Theorems.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
Import ListNotations.
Local Open Scope R_scope.

Lemma at_most_true a b : a2_at_most a b = true <-> a <= b.
Proof. unfold a2_at_most. now destruct Rle_dec. Qed.

Lemma at_most_false a b : a2_at_most a b = false <-> b < a.
Proof. unfold a2_at_most. destruct Rle_dec; split; intros; try easy; lra. Qed.

Lemma min_below f V h : In h V -> a2_min f V <= f h.
Proof.
  induction V as [| a [| b V] IH]; [easy | intros [-> | []]; simpl; lra |].
  change (a2_min f (a :: b :: V)) with (Rmin (f a) (a2_min f (b :: V))).
  intros [-> | H]; [apply Rmin_l | eapply Rle_trans; [apply Rmin_r | auto]].
Qed.

Lemma min_attained f V : V <> [] -> exists h, In h V /\ f h = a2_min f V.
Proof.
  induction V as [| a [| b V] IH]; [easy | exists a; simpl; auto |]. intros _.
  change (a2_min f (a :: b :: V)) with (Rmin (f a) (a2_min f (b :: V))).
  destruct IH as (h & Hh & E); [easy |]. apply Rmin_case.
  - exists a. split; [now left | easy].
  - exists h. split; [now right | easy].
Qed.

Lemma member_nonempty {A} (a : A) l : In a l -> l <> [].
Proof. now intros H ->. Qed.

Lemma min_is f V h x : In h V -> f h = x -> (forall g, In g V -> x <= f g) -> a2_min f V = x.
Proof.
  intros Hh <- H. destruct (min_attained f V (member_nonempty _ _ Hh)) as (g & Hg & E).
  pose proof (min_below f V h Hh). specialize (H g Hg). lra.
Qed.

Lemma disputed_iff V z :
  a2_disputed V z = true <-> exists h g, In h V /\ In g V /\ label h (fst z) <> label g (fst z).
Proof.
  unfold a2_disputed. rewrite andb_true_iff, !existsb_exists. split.
  - intros [(h & Hh & A) (g & Hg & B)]. exists h, g. rewrite A. now destruct (label g (fst z)).
  - intros (h & g & Hh & Hg & N).
    destruct (label h (fst z)) eqn:A, (label g (fst z)) eqn:B; try easy;
      split; [exists h | exists g | exists g | exists h]; now rewrite ?A, ?B.
Qed.

Lemma mistake_between h z : 0 <= mistake h z <= 1.
Proof. unfold mistake. destruct eqb; lra. Qed.

Lemma true_error_between D h : is_distribution D -> 0 <= true_error D h <= 1.
Proof.
  split; [apply expect_ge_const | apply expect_le_const]; auto; intros; apply mistake_between.
Qed.

Lemma in_ball P h r g : In g (a2_ball P h r) <-> In g (a2_C P) /\ a2_rho P g h <= r.
Proof. unfold a2_ball. now rewrite filter_In, at_most_true. Qed.

(** The paper's D_i: the distribution of an example, given that it falls in DIS(V). *)
Definition region P V := given (a2_D P) (a2_disputed V).

Section Regions.
Variable P : a2_problem.
Hypothesis law : is_distribution (a2_D P).

Lemma rate_between V : 0 <= a2_rate P V <= 1.
Proof. now apply prob_range. Qed.

Lemma rate_monotone V W : incl V W -> a2_rate P V <= a2_rate P W.
Proof.
  intros I. apply prob_mono; [easy |]. intros z _. rewrite !disputed_iff.
  intros (h & g & Hh & Hg & N). exists h, g. auto.
Qed.

Lemma region_distribution V : 0 < a2_rate P V -> is_distribution (region P V).
Proof. now apply given_distribution. Qed.

Lemma rho_self h : a2_rho P h h = 0.
Proof. apply prob_never; auto. Qed.

Lemma nu_between : a2_C P <> [] -> 0 <= a2_nu P <= 1.
Proof.
  intros H. unfold a2_nu. destruct (min_attained (true_error (a2_D P)) _ H) as (h & _ & <-).
  now apply true_error_between.
Qed.

Lemma nu_noiseless h : In h (a2_C P) -> true_error (a2_D P) h = 0 -> a2_nu P = 0.
Proof. intros Hh E. apply min_is with h; auto. intros. now apply true_error_between. Qed.

(** No rate is above 1, so 1/(nu + epsilon) always bounds the rates. *)
Lemma inverse_radius_bounds :
  0 < a2_nu P + a2_epsilon P -> a2_bounds_rates P (/ (a2_nu P + a2_epsilon P)).
Proof.
  intros H h r _ Hr. pose proof (rate_between (a2_ball P h r)).
  pose proof (Rinv_0_lt_compat _ H). pose proof (Rinv_l (a2_nu P + a2_epsilon P)). nra.
Qed.
End Regions.
