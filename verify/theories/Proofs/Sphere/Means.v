(* The laws of a uniform mean, its first moments, and the outer mass that it gives each set. *)

From Coq Require Import Arith Classical Lia List Lra Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry Spec.Sphere Proofs.Sums.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Sphere.Vectors Proofs.Sphere.Lipschitz.
Local Open Scope R_scope.

Definition majorant d (A : point -> Prop) (f : point -> R) : Prop :=
  lipschitz d f /\ forall x, on_sphere d x -> 0 <= f x /\ (A x -> 1 <= f x).

Definition outer d (E : (point -> R) -> R) (A : point -> Prop) : R :=
  inf (fun m => exists f, majorant d A f /\ m = E f).

Lemma majorant_one d A : majorant d A (fun _ => 1).
Proof. split; [lipschitz|intros; lra]. Qed.

Section Mean.
Context {d : nat} {E : (point -> R) -> R} (HE : uniform_mean d E).

Lemma mean_le f g : lipschitz d f -> lipschitz d g ->
  (forall x, on_sphere d x -> f x <= g x) -> E f <= E g.
Proof. apply HE. Qed.

Lemma mean_ext f g : lipschitz d f -> lipschitz d g ->
  (forall x, on_sphere d x -> f x = g x) -> E f = E g.
Proof.
  intros Hf Hg H. apply Rle_antisym; apply mean_le; auto; intros x Hx; rewrite H; auto; lra.
Qed.

Lemma mean_linear a f b g h : lipschitz d f -> lipschitz d g -> lipschitz d h ->
  (forall x, h x = a * f x + b * g x) -> E h = a * E f + b * E g.
Proof. intros Hf Hg Hh H. rewrite <- (proj1 HE) by assumption. apply mean_ext; auto. lipschitz. Qed.

Lemma mean_plus f g : lipschitz d f -> lipschitz d g -> E (fun x => f x + g x) = E f + E g.
Proof. intros. rewrite (mean_linear 1 f 1 g); intros; lipschitz || ring. Qed.

Lemma mean_minus f g : lipschitz d f -> lipschitz d g -> E (fun x => f x - g x) = E f - E g.
Proof. intros. rewrite (mean_linear 1 f (-1) g); intros; lipschitz || ring. Qed.

Lemma mean_scale c f : lipschitz d f -> E (fun x => c * f x) = c * E f.
Proof. intros. rewrite (mean_linear c f 0 f); intros; lipschitz || ring. Qed.

Lemma mean_const c : E (fun _ => c) = c.
Proof.
  rewrite (mean_linear c (fun _ => 1) 0 (fun _ => 1)); intros; try (lipschitz || ring).
  destruct HE as (_ & _ & -> & _). ring.
Qed.

Lemma mean_sum {A} (f : A -> point -> R) l : (forall a, In a l -> lipschitz d (f a)) ->
  E (fun x => sum (fun a => f a x) l) = sum (fun a => E (f a)) l.
Proof.
  induction l as [|a l IH]; simpl; intros H; [apply mean_const|].
  rewrite mean_plus, IH; auto using lipschitz_sum.
Qed.

Lemma mean_rotation T : rotation d T -> forall f, lipschitz d f -> E (fun x => f (T x)) = E f.
Proof.
  induction 1 as [|i j a Hij|S T HS IHS _ IHT]; intros f Hf; [reflexivity|now apply HE|].
  rewrite (IHT (fun x => f (S x))); auto using lipschitz_rotation.
Qed.

(* A quarter turn exchanges two coordinates, and all their squares sum to 1. *)
Lemma mean_square : (0 < d)%nat -> INR d * E (fun x => x O * x O) = 1.
Proof.
  intros Hd. rewrite <- (seq_length d 0) at 1. rewrite <- sum_const.
  rewrite (sum_ext _ (fun i => E (fun x => x i * x i))).
  - assert (squares : forall i, In i (seq 0 d) -> lipschitz d (fun x => x i * x i)).
    { intros i Hi. apply in_seq in Hi. lipschitz. }
    rewrite <- (mean_sum _ _ squares), <- (mean_const 1).
    apply mean_ext; [exact (lipschitz_sum _ _ _ squares)|lipschitz|auto].
  - intros [|i] Hi; [reflexivity|]. apply in_seq in Hi.
    rewrite <- (mean_rotation (turn 0 (S i) (PI / 2))); [|apply rotation_turn; lia|lipschitz].
    unfold turn. simpl. rewrite cos_PI2, sin_PI2. apply mean_ext; intros; lipschitz || ring.
Qed.

Lemma mean_abs : (0 < d)%nat -> sqrt (INR d) * E (fun x => Rabs (x O)) <= 1.
Proof.
  intros Hd. pose proof (mean_square Hd). pose proof (sqrt_sqrt _ (pos_INR d)) as Hq.
  set (q := sqrt (INR d)) in *.
  assert (bound : E (fun x => 2 * q * Rabs (x O)) <= E (fun x => 1 + INR d * (x O * x O))).
  { apply mean_le; try lipschitz. intros x _. rewrite <- Hq.
    pose proof (Rle_0_sqr (q * x O - 1)). pose proof (Rle_0_sqr (q * x O + 1)).
    unfold Rsqr in *. by_order. }
  rewrite mean_plus, !mean_scale, mean_const in bound by lipschitz. lra.
Qed.

Lemma majorant_nonneg A f : majorant d A f -> 0 <= E f.
Proof. intros [Hf H]. rewrite <- (mean_const 0). apply mean_le; try lipschitz. apply H. Qed.

Lemma outer_le A f : majorant d A f -> outer d E A <= E f.
Proof.
  intros Hf. apply (inf_le _ 0); [|now exists f]. intros m (g & Hg & ->).
  exact (majorant_nonneg A g Hg).
Qed.

Lemma le_outer A b : (forall f, majorant d A f -> b <= E f) -> b <= outer d E A.
Proof.
  intros H. apply (le_inf _ b (E (fun _ => 1))); [eauto using majorant_one|].
  intros m (f & Hf & ->). auto.
Qed.

Lemma outer_bound A : 0 <= outer d E A <= 1.
Proof.
  split; [apply le_outer, majorant_nonneg|]. rewrite <- (mean_const 1).
  apply outer_le, majorant_one.
Qed.

Lemma outer_rotation T (A B : point -> Prop) : rotation d T ->
  (forall x, on_sphere d x -> A x -> B (T x)) -> outer d E A <= outer d E B.
Proof.
  intros HT HAB. apply le_outer. intros f [Hf Habove]. rewrite <- (mean_rotation T HT f Hf).
  apply outer_le. split; [now apply lipschitz_rotation|]. intros x Hx.
  destruct (Habove (T x)); auto using rotation_on_sphere.
Qed.

Lemma outer_mono (A B : point -> Prop) :
  (forall x, on_sphere d x -> A x -> B x) -> outer d E A <= outer d E B.
Proof. apply (outer_rotation (fun x => x)), rotation_id. Qed.

Lemma outer_union (A B C : point -> Prop) :
  (forall x, on_sphere d x -> A x -> B x \/ C x) -> outer d E A <= outer d E B + outer d E C.
Proof.
  intros H. enough (outer d E A - outer d E C <= outer d E B) by lra.
  apply le_outer. intros f [Hf HB]. enough (outer d E A - E f <= outer d E C) by lra.
  apply le_outer. intros g [Hg HC]. enough (outer d E A <= E f + E g) by lra.
  rewrite <- mean_plus by assumption. apply outer_le. split; [lipschitz|]. intros x Hx.
  destruct (HB x Hx) as [? HBx], (HC x Hx) as [? HCx]. split; [lra|]. intros HA.
  destruct (H x Hx HA) as [In|In]; [apply HBx in In|apply HCx in In]; lra.
Qed.

(* Two parts of C that a Lipschitz function h keeps apart have masses that add. *)
Lemma outer_apart (A B C : point -> Prop) h e : lipschitz d h -> 0 < e ->
  (forall x, A x -> C x /\ h x <= 0) -> (forall x, B x -> C x /\ e <= h x) ->
  outer d E A + outer d E B <= outer d E C.
Proof.
  intros Hh He HA HB. apply le_outer. intros f [Hf HC].
  assert (Hg : lipschitz d (fun x => ramp (h x / e))) by (unfold ramp; lipschitz).
  replace (E f) with (E (fun x => f x * (1 - ramp (h x / e))) + E (fun x => f x * ramp (h x / e))).
  2: { rewrite <- mean_plus by lipschitz. apply mean_ext; intros; lipschitz || ring. }
  apply Rplus_le_compat; apply outer_le; (split; [lipschitz|]); intros x Hx;
    destruct (HC x Hx) as [Hpos Hone]; pose proof (ramp_bound (h x / e)); (split; [nra|]).
  - intros [In Hlow]%HA. apply Hone in In. rewrite ramp_low; lra.
  - intros [In Hhigh]%HB. apply Hone in In. rewrite ramp_high; lra.
Qed.

Lemma outer_uniform : uniform_on_sphere d (outer d E).
Proof.
  exists E. split; [exact HE|]. intros A f Hf. split; intros H.
  - apply le_outer. intros g [Hg HA]. apply mean_le; auto. intros x Hx.
    apply (Rle_trans _ _ _ (H x Hx)). destruct (HA x Hx). by_indicators; auto.
  - apply outer_le. split; [exact Hf|]. intros x Hx. generalize (H x Hx).
    by_indicators; split; tauto || lra.
Qed.

End Mean.

(* A uniform mass lies between the inner and the outer mass of its mean. *)
Lemma uniform_between d D : uniform_on_sphere d D -> exists E, uniform_mean d E /\
  forall A, 1 - outer d E (fun x => ~ A x) <= D A <= outer d E A.
Proof.
  intros (E & HE & HD). exists E. split; [exact HE|]. intros A. split.
  - enough (1 - D A <= outer d E (fun x => ~ A x)) by lra. apply le_outer. intros f [Hf Habove].
    enough (H : E (fun x => 1 - f x) <= D A).
    { rewrite (mean_minus HE), (mean_const HE) in H by lipschitz. lra. }
    apply HD; [lipschitz|]. intros x Hx. destruct (Habove x Hx) as [? Hone].
    by_indicators; [|assert (1 <= f x) by auto]; lra.
  - apply le_outer. intros f [Hf Habove]. apply HD; [exact Hf|]. intros x Hx.
    destruct (Habove x Hx). by_indicators; auto.
Qed.
