(* The integral of a Lipschitz function of small support, as the limit of its means over grids.
   A shear shifts each line of a grid, which hardly changes the mean, and a turn is three shears. *)

From Coq Require Import Arith FunctionalExtensionality Lia Lra Reals.
From Labelproof Require Import Spec.Geometry Spec.Sphere.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Geometry.Grid Proofs.Sphere.Vectors.
Local Open Scope R_scope.

Local Notation line := (line_mean (-1/2)).
Local Notation grid := (grid_mean (-1/2)).

Definition integral (d : nat) (F : point -> R) : R := upper_limit (fun n => grid n d F).

(* F is Lipschitz on the whole space, with the constant L. *)
Definition has_slope (d : nat) (L : R) (F : point -> R) : Prop :=
  0 <= L /\ forall x y e, within d e x y -> Rabs (F x - F y) <= L * e.

Definition vanishes_from (d : nat) (b : R) (F : point -> R) : Prop :=
  forall x i, (i < d)%nat -> b <= Rabs (x i) -> F x = 0.

Lemma grid_refines n L d : forall F, has_slope d L F ->
  Rabs (grid (S n) d F - grid n d F) <= INR d * L * spacing (S n).
Proof.
  induction d as [|d IH]; intros F [HL HF]; [simpl; by_order|].
  pose proof (spacing_pos (S n)) as Hh. cbn [grid_mean]. rewrite S_INR.
  set (g t := grid n d (fun x => F (prepend t x))).
  assert (inner :
    Rabs (line (S n) (fun t => grid (S n) d (fun x => F (prepend t x))) - line (S n) g)
    <= INR d * L * spacing (S n)).
  { apply line_near. intros t. apply IH. split; [exact HL|]. intros x y e [He Hxy].
    apply HF. split; [exact He|]. intros [|i] Hi; simpl; [by_order|apply Hxy; lia]. }
  assert (shifted : Rabs (line n (fun t => g (t + spacing (S n))) - line n g) <= L * spacing (S n)).
  { apply line_near. intros t. apply grid_near. intros x. apply HF. split; [lra|].
    intros [|i] _; cbn [prepend]; by_order. }
  change (line (S n) g) with ((line n g + line n (fun t => g (t + spacing (S n)))) / 2) in inner.
  rewrite abs_le_iff in *. lra.
Qed.

Lemma integral_cv d L F : has_slope d L F -> Un_cv (fun n => grid n d F) (integral d F).
Proof. intros HF. apply (cv_of_small_steps _ (INR d * L)). intros n. now apply grid_refines. Qed.

Lemma integral_linear d L M F G a b : has_slope d L F -> has_slope d M G ->
  integral d (fun x => a * F x + b * G x) = a * integral d F + b * integral d G.
Proof.
  intros HF HG. apply upper_limit_cv. eapply cv_ext; [intros n; apply grid_linear|].
  apply CV_plus; apply CV_mult; eauto using cv_const, integral_cv.
Qed.

Lemma integral_le d L M F G : has_slope d L F -> has_slope d M G ->
  (forall x, F x <= G x) -> integral d F <= integral d G.
Proof.
  intros HF HG H. eapply Rle_cv_lim; [|eapply integral_cv; eassumption..].
  intros n. now apply grid_le.
Qed.

(* A shift by a whole spacing changes nothing, and what remains is less than one. *)
Lemma line_shift n L g a : 0 <= L -> (forall t u, Rabs (g t - g u) <= L * Rabs (t - u)) ->
  (forall t, 1/4 <= Rabs t -> g t = 0) -> Rabs a <= 1/4 ->
  Rabs (line n (fun t => g (t + a)) - line n g) <= L * spacing n.
Proof.
  intros HL Hg Hzero. pose proof (spacing_pos n) as Hh.
  assert (period : forall b, Rabs b <= 1/4 ->
    line n (fun t => g (t + (b + spacing n))) = line n (fun t => g (t + b))).
  { intros b Hb%abs_le_iff. pose proof (line_telescope (-1/2) n (fun t => g (t + b))) as H.
    cbv beta in H. rewrite (Hzero (-1/2 + 1 + b)), (Hzero (-1/2 + b)) in H by by_order.
    rewrite (line_ext _ n _ (fun t => g (t + spacing n + b))); [lra|intros; f_equal; ring]. }
  assert (short : forall b, Rabs b <= spacing n ->
    Rabs (line n (fun t => g (t + b)) - line n g) <= L * spacing n).
  { intros b Hb. apply line_near. intros t. apply (Rle_trans _ _ _ (Hg _ _)).
    replace (t + b - t) with b by ring. now apply Rmult_le_compat_l. }
  destruct (nat_above (Rabs a / spacing n)) as [m Hm].
  apply Rlt_le, div_le_iff in Hm; [|lra]. revert a Hm.
  induction m as [|m IH]; intros a Hm Ha; [simpl in Hm; apply short; lra|].
  destruct (Rle_dec (Rabs a) (spacing n)) as [|Hlong]; [now apply short|]. rewrite S_INR in Hm.
  destruct (Rle_dec 0 a).
  - replace a with (a - spacing n + spacing n) by ring.
    rewrite period; [apply IH|]; revert Hm Ha Hlong; by_order.
  - rewrite <- period by exact Ha. apply IH; revert Hm Ha Hlong; by_order.
Qed.

Definition shear (i j : nat) (k : R) (x : point) : point := with_coordinate x i (x i + k * x j).

Lemma integral_shear d L b F i j k : (i < d)%nat -> (j < d)%nat -> i <> j -> Rabs k <= 1 ->
  0 <= b <= 1/4 -> has_slope d L F -> vanishes_from d b F ->
  let G x := F (shear i j k x) in
  has_slope d (L * 2) G /\ vanishes_from d (2 * b) G /\ integral d G = integral d F.
Proof.
  intros Hi Hj Hij Hk Hb HF Hzero G. pose proof HF as [HL Hslope].
  assert (small : forall t, Rabs (k * t) <= Rabs t).
  { intros t. rewrite <- (Rmult_1_l (Rabs t)). apply abs_mult_le; lra. }
  split; [|split].
  - split; [lra|]. intros x y e [He Hxy]. rewrite Rmult_assoc. apply Hslope. split; [lra|].
    intros m Hm. pose proof (Rle_trans _ _ _ (small _) (Hxy j Hj)).
    pose proof (Hxy i Hi). specialize (Hxy m Hm). rewrite abs_le_iff in *.
    unfold shear, with_coordinate. by_index; lra.
  - intros x m Hm Hfar. specialize (small (x j)).
    destruct (Rle_dec b (Rabs (x j))) as [|Hnear]; [apply (Hzero _ j Hj)|apply (Hzero _ m Hm)];
      unfold shear, with_coordinate; by_index; subst; try lra. revert small Hfar Hnear. by_order.
  - apply upper_limit_cv, (cv_near _ (fun n => grid n d F) _ L); [|exact (integral_cv d L F HF)].
    intros n. rewrite <- (grid_by_axis _ n d i G Hi), <- (grid_by_axis _ n d i F Hi).
    apply grid_near. intros x. set (g t := F (with_coordinate x i t)).
    rewrite (line_ext _ n _ (fun t => g (t + k * x j))).
    2: { intros t. unfold G, g, shear, with_coordinate. f_equal.
         apply functional_extensionality. intros m. now by_index. }
    destruct (Rle_dec b (Rabs (x j))) as [Hfar|Hnear].
    + assert (none : forall t, g t = 0).
      { intros t. apply (Hzero _ j Hj). unfold with_coordinate. now by_index. }
      apply line_near. intros t. rewrite !none. pose proof (spacing_pos n). by_order; nra.
    + apply line_shift; [exact HL| | |specialize (small (x j)); lra].
      * intros t u. apply Hslope. split; [apply Rabs_pos|]. intros m _.
        unfold with_coordinate. by_index; by_order.
      * intros t Ht. apply (Hzero _ i Hi). unfold with_coordinate. by_index. lra.
Qed.

Lemma turn_as_shears i j a x : i <> j -> 0 <= cos a ->
  let k := - sin a / (1 + cos a) in turn i j a x = shear i j k (shear j i (sin a) (shear i j k x)).
Proof.
  intros Hij Hc k. pose proof (cos_sin_square a).
  assert (Hcos : cos a = 1 + sin a * k).
  { apply Rmult_eq_reg_l with (1 + cos a); [|lra]. unfold k. field_simplify; lra. }
  assert (Hsin : sin a = - k * (1 + cos a)) by (unfold k; field; lra).
  apply functional_extensionality. intros m. unfold turn, shear, with_coordinate. by_index; trivial.
  - rewrite Hsin at 1. rewrite Hcos. ring.
  - rewrite Hcos. ring.
Qed.

Lemma integral_small_turn d L F i j a : (i < j < d)%nat -> 0 <= cos a ->
  has_slope d L F -> vanishes_from d (1/16) F ->
  integral d (fun x => F (turn i j a x)) = integral d F.
Proof.
  intros Hij Hc HF Hzero. set (k := - sin a / (1 + cos a)). pose proof (SIN_bound a) as Hs.
  assert (Hk : Rabs k <= 1) by (apply abs_le_iff; split; [apply le_div_iff|apply div_le_iff]; lra).
  apply (abs_le_iff _ 1) in Hs.
  destruct (integral_shear d L (1/16) F i j k) as (H1 & Z1 & <-); auto; try (lia || lra).
  edestruct (fun L b F => integral_shear d L b F j i (sin a)) as (H2 & Z2 & E2);
    [..|exact H1|exact Z1|]; auto; try (lia || lra).
  edestruct (fun L b F => integral_shear d L b F i j k) as (_ & _ & E3);
    [..|exact H2|exact Z2|]; auto; try (lia || lra).
  rewrite <- E2, <- E3. f_equal. apply functional_extensionality. intros x.
  now rewrite turn_as_shears by (assumption || lia).
Qed.
