(* Inner products, and rotations that bring two unit vectors into the plane of two axes. *)

From Coq Require Import Arith Lia List Lra Reals.
From Labelproof Require Import Spec.Basics Spec.Geometry Spec.Sphere.
From Labelproof Require Import Proofs.Sums Proofs.Geometry.Limits.
Local Open Scope R_scope.

(* Decides each test of two indices in the goal. *)
Ltac by_index :=
  repeat match goal with |- context [?i =? ?j] => destruct (Nat.eqb_spec i j); try lia end.

Lemma sum_single c i d : (i < d)%nat -> sum (fun k => if k =? i then c else 0) (seq 0 d) = c.
Proof.
  induction d as [|d IH]; intros Hi; [lia|]. rewrite seq_S, sum_app. simpl. by_index.
  - rewrite sum_zero; [lra|]. intros k Hk. apply in_seq in Hk. now by_index.
  - rewrite IH; [lra|lia].
Qed.

Lemma sum_pair f i j d : (i < j < d)%nat ->
  (forall k, (k < d)%nat -> k <> i -> k <> j -> f k = 0) -> sum f (seq 0 d) = f i + f j.
Proof.
  intros Hij Hf. rewrite <- (sum_single (f i) i d), <- (sum_single (f j) j d), <- sum_plus by lia.
  apply sum_ext. intros k Hk. apply in_seq in Hk. by_index; subst; try lra. rewrite Hf; lia || lra.
Qed.

Lemma dot_comm d x y : dot d x y = dot d y x.
Proof. apply sum_ext. intros. ring. Qed.

Lemma dot_self_nonneg d x : 0 <= dot d x x.
Proof. apply sum_nonneg. intros. nra. Qed.

Definition combination (a : R) (x : point) (b : R) (y : point) : point :=
  fun i => a * x i + b * y i.

Lemma dot_combination_l d a x b y z : dot d (combination a x b y) z = a * dot d x z + b * dot d y z.
Proof.
  unfold dot, combination. rewrite <- !sum_scale, <- sum_plus. apply sum_ext. intros. ring.
Qed.

Lemma dot_combination_r d a x b y z : dot d z (combination a x b y) = a * dot d z x + b * dot d z y.
Proof. rewrite !(dot_comm d z). apply dot_combination_l. Qed.

Lemma cauchy_schwarz d v x : on_sphere d x -> dot d v x * dot d v x <= dot d v v.
Proof.
  intros Hx. pose proof (dot_self_nonneg d (combination 1 v (- dot d v x) x)) as H.
  rewrite dot_combination_l, !dot_combination_r, Hx, (dot_comm d x v) in H. lra.
Qed.

Lemma dot_bound d v x : on_sphere d v -> on_sphere d x -> -1 <= dot d v x <= 1.
Proof. intros Hv Hx. pose proof (cauchy_schwarz d v x Hx) as H. rewrite Hv in H. nra. Qed.

Lemma coordinate_square_le d x i : (i < d)%nat -> x i * x i <= dot d x x.
Proof. intros Hi. apply (sum_term_le (fun i => x i * x i)); [intros; nra|apply in_seq; lia]. Qed.

Lemma coordinate_bound d x i : on_sphere d x -> (i < d)%nat -> -1 <= x i <= 1.
Proof. intros Hx Hi. pose proof (coordinate_square_le d x i Hi) as H. rewrite Hx in H. nra. Qed.

Definition pole : point := fun i => if i =? 0 then 1 else 0.

Lemma dot_pole d x : (0 < d)%nat -> dot d pole x = x O.
Proof.
  intros Hd. rewrite <- (sum_single (x O) 0 d Hd). apply sum_ext. intros k _. unfold pole.
  by_index; subst; ring.
Qed.

Lemma pole_on_sphere d : (0 < d)%nat -> on_sphere d pole.
Proof. apply dot_pole. Qed.

Lemma cos_sin_square a : cos a * cos a + sin a * sin a = 1.
Proof. pose proof (sin2_cos2 a). unfold Rsqr in *. lra. Qed.

Lemma sin_acos_eq c s : c * c + s * s = 1 -> 0 <= s -> cos (acos c) = c /\ sin (acos c) = s.
Proof.
  intros Hcs Hs. assert (-1 <= c <= 1) by nra. rewrite cos_acos, sin_acos by assumption.
  split; [reflexivity|]. apply sqrt_lem_1; unfold Rsqr; nra.
Qed.

Lemma polar_form p q : exists r a, 0 <= r /\ p = r * cos a /\ q = r * sin a.
Proof.
  assert (upper : forall q, 0 <= q -> exists r a, 0 <= r /\ p = r * cos a /\ q = r * sin a).
  { clear q. intros q Hq. set (r := sqrt (p * p + q * q)).
    assert (Hr : r * r = p * p + q * q) by (apply sqrt_sqrt; nra).
    destruct (sqrt_pos (p * p + q * q)) as [Hpos|Hzero]; fold r in Hpos || fold r in Hzero.
    - destruct (sin_acos_eq (p / r) (q / r)) as [Hc Hs]; [|apply le_div_iff; lra|].
      + transitivity ((p * p + q * q) / (r * r)); [|rewrite <- Hr]; field; lra.
      + exists r, (acos (p / r)). rewrite Hc, Hs. repeat split; [lra|field; lra..].
    - exists 0, 0. rewrite <- Hzero in Hr. repeat split; nra. }
  destruct (Rle_dec 0 q); [auto|]. destruct (upper (- q)) as (r & a & H); [lra|].
  exists r, (- a). rewrite cos_neg, sin_neg. lra.
Qed.

Lemma dot_turn d i j a x y : (i < j < d)%nat -> dot d (turn i j a x) (turn i j a y) = dot d x y.
Proof.
  intros Hij. apply Rminus_diag_uniq. unfold dot. rewrite <- sum_minus, (sum_pair _ i j d Hij).
  - transitivity ((cos a * cos a + sin a * sin a - 1) * (x i * y i + x j * y j)).
    + unfold turn. by_index. ring.
    + rewrite cos_sin_square. ring.
  - intros k _ Hi Hj. unfold turn. by_index. ring.
Qed.

(* A product of turns. *)
Inductive rotation (d : nat) : (point -> point) -> Prop :=
  | rotation_id : rotation d (fun x => x)
  | rotation_turn i j a : (i < j < d)%nat -> rotation d (turn i j a)
  | rotation_compose S T : rotation d S -> rotation d T -> rotation d (fun x => S (T x)).

Lemma dot_rotation d T : rotation d T -> forall x y, dot d (T x) (T y) = dot d x y.
Proof. induction 1; intros; [reflexivity|now apply dot_turn|congruence]. Qed.

Lemma rotation_on_sphere d T x : rotation d T -> on_sphere d x -> on_sphere d (T x).
Proof. intros HT Hx. unfold on_sphere. now rewrite dot_rotation. Qed.

(* Turns gather the m coordinates of v after the i-th into that one, and leave those before it. *)
Lemma rotation_gathers d i v m : (i + m < d)%nat ->
  exists T, rotation d T /\ (forall x k, (k < i)%nat -> T x k = x k) /\
    (forall k, (i < k <= i + m)%nat -> T v k = 0) /\ ((0 < m)%nat -> 0 <= T v i).
Proof.
  induction m as [|m IH]; intros Hm.
  { exists (fun x => x). repeat split; intros; try lia. constructor. }
  destruct IH as (T & HT & Hfixed & Hzero & _); [lia|].
  destruct (polar_form (T v i) (T v (i + S m)%nat)) as (r & a & Hr & Hp & Hq).
  exists (fun x => turn i (i + S m) (- a) (T x)).
  split; [apply rotation_compose; [apply rotation_turn; lia|exact HT]|].
  unfold turn. rewrite cos_neg, sin_neg, Hp, Hq. repeat split; intros; by_index.
  - auto.
  - ring.
  - apply Hzero. lia.
  - pose proof (cos_sin_square a). nra.
Qed.

Lemma rotation_to_pole d w : (2 <= d)%nat -> on_sphere d w ->
  exists T, rotation d T /\ forall x, dot d w x = T x O.
Proof.
  intros Hd Hw. destruct (rotation_gathers d 0 w (d - 1)) as (T & HT & _ & Hzero & Hpos); [lia|].
  assert (first : forall x, dot d w x = T w O * T x O).
  { intros x. rewrite <- (dot_rotation d T HT). unfold dot. rewrite (sum_pair _ 0 1); [|lia|].
    - rewrite (Hzero 1%nat) by lia. ring.
    - intros k Hk H0 H1. rewrite Hzero by lia. ring. }
  exists T. split; [exact HT|]. intros x. rewrite first. replace (T w O) with 1; [ring|].
  specialize (first w). rewrite Hw in first. specialize (Hpos ltac:(lia)). nra.
Qed.

(* The inner product with the unit vector at the angle a in the plane of the first two axes. *)
Definition height (a : R) (x : point) : R := cos a * x 0%nat + sin a * x 1%nat.

Lemma height_0 x : height 0 x = x O.
Proof. unfold height. rewrite cos_0, sin_0. ring. Qed.

Lemma height_opposite a x : height (a + PI) x = - height a x.
Proof. unfold height. rewrite neg_cos, neg_sin. ring. Qed.

Lemma height_turn a b x : height a (turn 0 1 (- b) x) = height (a + b) x.
Proof. unfold height, turn. simpl. rewrite cos_neg, sin_neg, cos_plus, sin_plus. ring. Qed.

Lemma rotation_to_plane d w v : (3 <= d)%nat -> on_sphere d w -> on_sphere d v ->
  exists T, rotation d T /\
  forall x, dot d w x = height 0 (T x) /\ dot d v x = height (acos (dot d w v)) (T x).
Proof.
  intros Hd Hw Hv. destruct (rotation_to_pole d w ltac:(lia) Hw) as (S & HS & Hpole).
  destruct (rotation_gathers d 1 (S v) (d - 2)) as (T & HT & Hfixed & Hzero & Hpos); [lia|].
  assert (plane : forall x, dot d v x = dot d w v * T (S x) O + T (S v) 1%nat * T (S x) 1%nat).
  { intros x. rewrite <- (dot_rotation d S HS), <- (dot_rotation d T HT), Hpole.
    unfold dot. rewrite (sum_pair _ 0 1); [now rewrite (Hfixed (S v) O) by lia|lia|].
    intros k Hk H0 H1. rewrite Hzero by lia. ring. }
  destruct (sin_acos_eq (dot d w v) (T (S v) 1%nat)) as [Hc Hs]; [|apply Hpos; lia|].
  { rewrite <- Hv, (plane v), (Hfixed _ O), <- Hpole by lia. reflexivity. }
  exists (fun x => T (S x)). split; [now apply rotation_compose|]. intros x. split.
  - now rewrite height_0, Hfixed by lia.
  - unfold height. now rewrite Hc, Hs.
Qed.
