(* What a uniform mass on the cube gives other sets than rectangles. A set has at most the volume of
   rectangles that cover it, and at least 1 less the volume of those that cover the rest. *)

From Coq Require Import Arith Classical Lia List Lra Reals.
From Labelproof Require Import Spec.Basics Spec.Geometry Proofs.Sums Proofs.Geometry.Limits.
From Labelproof Require Import Proofs.Geometry.Coefficients Proofs.Cube.Boxes.
Import ListNotations.
Local Open Scope R_scope.

Section Cube.
Context {n : nat} {D : (point -> Prop) -> R} (HD : uniform_on_cube n D).
Notation inside := (in_box (unit_cube n)).

Lemma mass_box a : in_cube n a -> D (in_box a) = box_volume a.
Proof. apply HD. Qed.

Lemma mass_mono (A B : point -> Prop) : (forall x, inside x -> A x -> B x) -> D A <= D B.
Proof.
  intros H. destruct HD as (Hmono & Hunion & _ & Houtside).
  rewrite <- (Rplus_0_r (D B)), <- Houtside. eapply Rle_trans; [|apply Hunion].
  apply Hmono. intros x. specialize (H x). tauto.
Qed.

Lemma mass_union (A B C : point -> Prop) :
  (forall x, inside x -> A x -> B x \/ C x) -> D A <= D B + D C.
Proof. intros H. apply (Rle_trans _ _ _ (mass_mono _ _ H)), HD. Qed.

Lemma mass_empty (A : point -> Prop) : (forall x, inside x -> ~ A x) -> D A = 0.
Proof.
  intros H. destruct HD as (_ & _ & _ & <-).
  apply Rle_antisym; apply mass_mono; intros x; specialize (H x); tauto.
Qed.

Lemma mass_full (A : point -> Prop) : (forall x, inside x -> A x) -> D A = 1.
Proof.
  intros H. rewrite <- (unit_cube_volume n), <- (mass_box _ (unit_cube_in_cube n)).
  apply Rle_antisym; apply mass_mono; auto.
Qed.

Lemma mass_le_1 A : D A <= 1.
Proof. rewrite <- (mass_full (fun _ => True)); auto using mass_mono. Qed.

Lemma mass_complement A : 1 - D (fun x => ~ A x) <= D A.
Proof.
  pose proof (mass_union (fun _ => True) A (fun x => ~ A x) (fun x _ _ => classic (A x))) as H.
  rewrite (mass_full (fun _ => True)) in H by auto. lra.
Qed.

Lemma mass_triangle (f g h : point -> bool) :
  D (fun x => f x <> g x) <= D (fun x => f x <> h x) + D (fun x => g x <> h x).
Proof. apply mass_union. intros x _. destruct (f x), (g x), (h x); auto. Qed.

Lemma mass_cover {I} (B : I -> point -> Prop) (m : I -> R) l :
  (forall i, In i l -> D (B i) <= m i) -> forall A : point -> Prop,
  (forall x, inside x -> A x -> exists i, In i l /\ B i x) -> D A <= sum m l.
Proof.
  induction l as [|i l IH]; simpl; intros Hm A Hcover.
  { rewrite mass_empty; [lra|]. intros x Hx HA. now destruct (Hcover x Hx HA). }
  eapply Rle_trans; [apply (mass_union A (B i) (fun x => exists j, In j l /\ B j x))|].
  - intros x Hx HA. destruct (Hcover x Hx HA) as (j & [<-|Hj] & HB); eauto.
  - apply Rplus_le_compat; auto.
Qed.

Lemma mass_meet a b : in_cube n a -> in_cube n b ->
  D (fun x => in_box a x /\ in_box b x) <= box_volume (box_meet a b).
Proof.
  intros Ha Hb. destruct (classic (exists x, in_box a x /\ in_box b x)) as [(y & Hya & Hyb)|Hnone].
  - rewrite <- mass_box by now apply (in_box_meet n a b y).
    apply mass_mono. intros x _ [Hxa Hxb]. now apply (in_box_meet n).
  - rewrite mass_empty; [apply box_volume_nonneg|]. eauto.
Qed.

Lemma mass_difference a b : in_cube n a -> in_cube n b ->
  D (fun x => in_box b x /\ ~ in_box a x) <= box_volume b - box_volume (box_meet a b).
Proof.
  intros Ha Hb. destruct (complement_pieces n a Ha) as (pieces & Hin & Hcover & <-); [|exact Hb].
  apply (mass_cover (fun p x => in_box p x /\ in_box b x)); [auto using mass_meet|].
  intros x Hx [Hxb Hxa]. destruct (Hcover x Hx Hxa) as (p & Hp & Hpx). eauto.
Qed.

Lemma mass_neither a b : in_cube n a -> in_cube n b ->
  D (fun x => ~ in_box a x /\ ~ in_box b x)
  <= 1 - box_volume a - (box_volume b - box_volume (box_meet a b)).
Proof.
  intros Ha Hb. destruct (complement_pieces n a Ha) as (pieces & Hin & Hcover & Hsum).
  pose proof (Hsum _ (unit_cube_in_cube n)) as Hall.
  rewrite unit_cube_volume, (box_meet_comm a), (box_meet_unit_cube n a Ha) in Hall.
  rewrite <- Hall, <- (Hsum b Hb), <- sum_minus.
  apply (mass_cover (fun p x => in_box p x /\ ~ in_box b x)).
  - intros p Hp%Hin. rewrite !(box_meet_comm p), (box_meet_unit_cube n p Hp).
    now apply mass_difference.
  - intros x Hx [Hxa Hxb]. destruct (Hcover x Hx Hxa) as (p & Hp & Hpx). eauto.
Qed.

End Cube.

Theorem rectangles_distance_proof : rectangles_distance.
Proof.
  intros n D a b HD Ha Hb. unfold box_distance. set (differ x := positive_on _ x <> _).
  apply Rle_antisym.
  - pose proof (mass_difference HD a b Ha Hb). pose proof (mass_difference HD b a Hb Ha) as Hba.
    rewrite box_meet_comm in Hba.
    enough (D differ
      <= D (fun x => in_box a x /\ ~ in_box b x) + D (fun x => in_box b x /\ ~ in_box a x)) by lra.
    apply (mass_union HD). intros x _ Hx%positive_on_differ. tauto.
  - pose proof (mass_meet HD a b Ha Hb). pose proof (mass_neither HD a b Ha Hb).
    pose proof (mass_complement HD differ).
    enough (D (fun x => ~ differ x)
      <= D (fun x => in_box a x /\ in_box b x) + D (fun x => ~ in_box a x /\ ~ in_box b x)) by lra.
    apply (mass_union HD). intros x _. unfold differ. rewrite positive_on_differ. tauto.
Qed.

(* ---- On the line, a box is read as a list of intervals ---- *)

Fixpoint in_some (sides : list (R * R)) (t : R) : Prop :=
  match sides with [] => False | (low, high) :: rest => low <= t <= high \/ in_some rest t end.

Fixpoint total_length (sides : list (R * R)) : R :=
  match sides with [] => 0 | (low, high) :: rest => Rmax 0 (high - low) + total_length rest end.

Section Line.
Context {D : (point -> Prop) -> R} (HD : uniform_on_cube 1 D).

Lemma line_mass_interval low high : D (fun x => low <= x O <= high) <= Rmax 0 (high - low).
Proof.
  destruct (Rle_dec (Rmax 0 low) (Rmin 1 high)) as [Hmeet|Hapart].
  - apply Rle_trans with (D (in_box [(Rmax 0 low, Rmin 1 high)])).
    + apply (mass_mono HD). simpl. intros x [Hx _] Hin. split; [by_order|trivial].
    + rewrite (mass_box HD); [simpl; by_order|].
      apply (in_cube_repeat 1); [split; [apply Rmax_l|exact Hmeet]|apply Rmin_l].
  - rewrite (mass_empty HD); [apply Rmax_l|]. intros x [Hx _]. revert Hapart. by_order.
Qed.

Lemma line_mass_le sides (A : point -> Prop) m :
  (forall x, 0 <= x O <= 1 -> A x -> in_some sides (x O)) -> total_length sides <= m -> D A <= m.
Proof.
  intros Hcover. apply Rle_trans, Rle_trans with (D (fun x => in_some sides (x O))).
  { apply (mass_mono HD). intros x [Hx _]. auto. }
  clear Hcover. induction sides as [|[low high] sides IH]; simpl.
  - rewrite (mass_empty HD); [lra|auto].
  - eapply Rle_trans; [apply HD|]. apply Rplus_le_compat; [apply line_mass_interval|exact IH].
Qed.

Lemma line_mass_ge gaps (A : point -> Prop) m :
  (forall x, 0 <= x O <= 1 -> ~ in_some gaps (x O) -> A x) -> m <= 1 - total_length gaps ->
  m <= D A.
Proof.
  intros Hrest Hm. pose proof (mass_complement HD A).
  enough (D (fun x => ~ A x) <= total_length gaps) by lra.
  apply (line_mass_le gaps); [|lra]. intros x Hx HA. apply NNPP. auto.
Qed.

End Line.
