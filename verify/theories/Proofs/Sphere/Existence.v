(* A uniform mean on the sphere exists. Extend f along the rays from the origin, weigh it by a bump
   that depends on the radius alone, and integrate over the space. *)

From Coq Require Import Arith FunctionalExtensionality Lia List Lra Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry Spec.Sphere Proofs.Sums.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Geometry.Grid Proofs.Sphere.Vectors.
From Labelproof Require Import Proofs.Sphere.Lipschitz Proofs.Sphere.Integral.
Local Open Scope R_scope.

Lemma turn_twice i j a x : i <> j -> turn i j a (turn i j a x) = turn i j (a + a) x.
Proof.
  intros Hij. apply functional_extensionality. intros k. unfold turn.
  rewrite cos_plus, sin_plus. by_index; ring.
Qed.

Section Existence.
Variable d : nat.
Hypothesis Hd : (0 < d)%nat.

Definition norm (x : point) : R := sqrt (dot d x x).
Definition direction (x : point) : point := fun i => x i / norm x.
Definition bump (x : point) : R := Rmax 0 (Rmin (norm x) (1/16 - norm x)).
Definition extension (f : point -> R) (x : point) : R := bump x * f (direction x).
Definition sphere_mean (f : point -> R) : R :=
  integral d (extension f) / integral d (extension (fun _ => 1)).

Lemma norm_square x : 0 <= norm x /\ norm x * norm x = dot d x x.
Proof. split; [apply sqrt_pos|apply sqrt_sqrt, dot_self_nonneg]. Qed.

Lemma coordinate_le_norm x i : (i < d)%nat -> Rabs (x i) <= norm x.
Proof.
  intros Hi. pose proof (coordinate_square_le d x i Hi). destruct (norm_square x). by_order; nra.
Qed.

Lemma norm_near x y e : within d e x y -> Rabs (norm x - norm y) <= INR d * e.
Proof.
  enough (one : forall x y, within d e x y -> norm x - norm y <= INR d * e).
  { intros Hxy. apply abs_le_iff. split; [|auto]. enough (norm y - norm x <= INR d * e) by lra.
    apply one. destruct Hxy as [He Hxy]. split; [exact He|]. intros i Hi.
    rewrite Rabs_minus_sym. auto. }
  clear x y. intros x y [He Hxy]. destruct (norm_square x) as [Hx Hxx], (norm_square y) as [Hy Hyy].
  assert (0 <= INR d * e) by (apply Rmult_le_pos; [apply pos_INR|exact He]).
  enough (dot d x x - dot d y y <= INR d * (e * (norm x + norm y))) by nra.
  rewrite <- (seq_length d 0) at 3. unfold dot. rewrite <- sum_minus, <- sum_const.
  apply sum_le. intros i Hi%in_seq. assert (Hsum : Rabs (x i + y i) <= norm x + norm y).
  { apply (Rle_trans _ _ _ (Rabs_triang _ _)), Rplus_le_compat; apply coordinate_le_norm; lia. }
  pose proof (abs_mult_le _ _ _ _ (Hxy i ltac:(lia)) Hsum) as Hproduct.
  apply abs_le_iff in Hproduct. lra.
Qed.

Lemma direction_on_sphere x : 0 < norm x -> on_sphere d (direction x).
Proof.
  intros Hx. unfold on_sphere. transitivity (dot d x x * / (norm x * norm x)).
  - unfold dot, direction. rewrite <- sum_scale_r. apply sum_ext. intros. field. lra.
  - rewrite <- (proj2 (norm_square x)). field. lra.
Qed.

Lemma direction_near x y e : 0 < norm x -> 0 < norm y -> within d e x y ->
  within d ((1 + INR d) * e / norm x) (direction x) (direction y).
Proof.
  intros Hx Hy Hxy. pose proof (norm_near x y e Hxy) as Hnorm. destruct Hxy as [He Hxy].
  pose proof (pos_INR d). split; [apply le_div_iff; nra|]. intros i Hi.
  pose proof (coordinate_bound d _ i (direction_on_sphere y Hy) Hi) as Hunit.
  apply (abs_le_iff _ 1) in Hunit. pose proof (abs_mult_le _ _ _ _ Hunit Hnorm).
  apply le_div_iff; [exact Hx|]. rewrite <- (Rabs_pos_eq (norm x)), <- Rabs_mult by lra.
  replace (norm x * (direction x i - direction y i))
    with (x i - y i - direction y i * (norm x - norm y)) by (unfold direction; field; lra).
  specialize (Hxy i Hi). rewrite abs_le_iff in *. lra.
Qed.

Lemma bump_cases x : bump x = 0 \/ 0 < bump x <= norm x.
Proof. unfold bump. by_order. Qed.

Lemma extension_slope f : lipschitz d f -> exists L, has_slope d L (extension f).
Proof.
  intros Hf. destruct (lipschitz_bounded d f Hf) as (B & HB & Hbound). destruct Hf as (L & HL & Hf).
  pose proof (pos_INR d). assert (HK : 0 <= L * (1 + INR d)) by nra.
  exists (L * (1 + INR d) + INR d * B). split; [nra|]. intros x y e Hxy.
  assert (Hbump : Rabs (bump x - bump y) <= INR d * e).
  { apply (Rle_trans _ (Rabs (norm x - norm y))); [unfold bump; by_order|now apply norm_near]. }
  assert (weighed : forall z, 0 < norm z ->
    Rabs ((bump x - bump y) * f (direction z)) <= INR d * e * B).
  { intros z Hz. apply abs_mult_le; auto using direction_on_sphere. }
  pose proof (Rmult_le_pos _ _ HK (proj1 Hxy)).
  pose proof (Rmult_le_pos _ _ (Rle_trans _ _ _ (Rabs_pos _) Hbump) HB).
  unfold extension. destruct (bump_cases x) as [Hx|Hx], (bump_cases y) as [Hy|Hy].
  - rewrite Hx, Hy. apply abs_le_iff. lra.
  - specialize (weighed y ltac:(lra)). rewrite Hx, abs_le_iff in *. lra.
  - specialize (weighed x ltac:(lra)). rewrite Hy, abs_le_iff in *. lra.
  - assert (Rabs (bump x * (f (direction x) - f (direction y))) <= L * (1 + INR d) * e).
    { replace (L * (1 + INR d) * e) with (norm x * (L * ((1 + INR d) * e / norm x)))
        by (field; lra).
      apply abs_mult_le; [by_order|].
      apply Hf; (apply direction_on_sphere || apply direction_near); auto; lra. }
    specialize (weighed y ltac:(lra)). rewrite abs_le_iff in *. lra.
Qed.

Lemma extension_vanishes f : vanishes_from d (1/16) (extension f).
Proof.
  intros x i Hi Hfar. pose proof (Rle_trans _ _ _ Hfar (coordinate_le_norm x i Hi)).
  unfold extension. replace (bump x) with 0; [ring|]. unfold bump. by_order.
Qed.

(* The bump is at least 1/64 on a small cube. *)
Lemma total_weight_pos : 0 < integral d (extension (fun _ => 1)).
Proof.
  pose proof (le_INR 1 d Hd) as Hd1. simpl in Hd1.
  pose proof (sqrt_sqrt _ (pos_INR d)) as Hq. pose proof (sqrt_pos (INR d)) as Hq0.
  set (q := sqrt (INR d)) in *. assert (Hq1 : 1 <= q) by nra.
  set (u := 1 / 64 / q). assert (Hu : q * u = 1 / 64) by (unfold u; field; lra).
  assert (Hsmall : 0 < u <= 1 / 64) by nra. set (cube := repeat (u, 2 * u) d).
  apply Rlt_le_trans with (1 / 64 * box_volume cube).
  { apply Rmult_lt_0_compat; [lra|]. unfold cube. generalize d as k.
    induction k; simpl; [lra|]. rewrite Rmax_right; nra. }
  destruct (extension_slope _ (lipschitz_const d 1)) as [L HL].
  eapply Rle_cv_lim; [|apply CV_mult; [apply cv_const|apply (grid_box_cv (-1/2) cube)]
                      |exact (integral_cv d L _ HL)].
  2: { intros low high [= -> ->]%repeat_spec. lra. }
  intros n. cbv beta. unfold cube at 1. rewrite repeat_length, <- grid_scale. apply grid_le.
  intros x. unfold extension. destruct (indicator_cases (in_box cube x)) as [[Hx ->]|[_ ->]].
  2: { destruct (bump_cases x); lra. }
  unfold cube in Hx. rewrite in_box_repeat in Hx. destruct (norm_square x) as [Hn Hnn].
  assert (Hdot : INR d * (u * u) <= dot d x x <= INR d * (4 * u * u)).
  { rewrite <- (seq_length d 0) at 1 4. rewrite <- !sum_const.
    split; apply sum_le; intros i Hi%in_seq; specialize (Hx i ltac:(lia)); clear - Hx Hsmall; nra. }
  assert (Hscale : INR d * (u * u) = 1 / 64 * (1 / 64)) by (rewrite <- Hq, <- Hu; ring).
  assert (Hsq : 1 / 4096 <= norm x * norm x <= 1 / 1024) by lra.
  assert (1 / 64 <= norm x <= 1 / 32) by (clear - Hn Hsq; nra). unfold bump. by_order.
Qed.

Lemma extension_turn f i j a x : (i < j < d)%nat ->
  extension (fun y => f (turn i j a y)) x = extension f (turn i j a x).
Proof.
  intros Hij. unfold extension, bump, direction, norm. rewrite dot_turn by exact Hij. do 2 f_equal.
  apply functional_extensionality. intros k. unfold turn, Rdiv. by_index; ring.
Qed.

(* Halve the angle until it is small. *)
Lemma sphere_mean_turn f i j a : lipschitz d f -> (i < j < d)%nat ->
  sphere_mean (fun x => f (turn i j a x)) = sphere_mean f.
Proof.
  intros Hf Hij. destruct (nat_above (Rabs a)) as [n Hn].
  assert (Ha : - (INR n + 1) <= a <= INR n + 1) by (apply abs_le_iff; lra). clear Hn.
  revert f Hf a Ha. induction n as [|n IH]; intros f Hf a Ha.
  - destruct (extension_slope f Hf) as [L HL]. unfold sphere_mean. f_equal.
    rewrite <- (integral_small_turn d L (extension f) i j a); auto using extension_vanishes.
    + f_equal. apply functional_extensionality. intros x. now apply extension_turn.
    + pose proof PI2_1. simpl in Ha. apply cos_ge_0; lra.
  - rewrite S_INR in Ha. pose proof (pos_INR n). rewrite <- (IH f Hf (a / 2)) by lra.
    rewrite <- (IH _ (lipschitz_rotation d _ (rotation_turn d i j (a / 2) Hij) f Hf) (a / 2))
      by lra.
    f_equal. apply functional_extensionality. intros x. rewrite turn_twice by lia. do 2 f_equal.
    lra.
Qed.

Theorem sphere_mean_uniform : uniform_mean d sphere_mean.
Proof.
  pose proof total_weight_pos as Hpos. repeat split.
  - intros f g a b [L Hf]%extension_slope [M Hg]%extension_slope. unfold sphere_mean.
    replace (extension (fun x => a * f x + b * g x))
      with (fun x => a * extension f x + b * extension g x).
    + rewrite (integral_linear d L M) by assumption. field. lra.
    + apply functional_extensionality. intros x. unfold extension. ring.
  - intros f g [L Hf]%extension_slope [M Hg]%extension_slope Hle.
    apply Rmult_le_compat_r; [left; now apply Rinv_0_lt_compat|].
    apply (integral_le d L M); auto. intros x. unfold extension.
    destruct (bump_cases x) as [->|Hx]; [lra|].
    apply Rmult_le_compat_l; [lra|]. apply Hle, direction_on_sphere. lra.
  - unfold sphere_mean. field. lra.
  - intros. now apply sphere_mean_turn.
Qed.

End Existence.
