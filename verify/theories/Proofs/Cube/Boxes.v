(* Rectangles in the unit cube: their intersections, and the pieces of their complements. *)

From Coq Require Import Arith Lia List Lra Reals.
From Labelproof Require Import Spec.Basics Spec.Geometry Proofs.Sums Proofs.Geometry.Limits.
Import ListNotations.
Local Open Scope R_scope.

Lemma in_cube_nil : in_cube 0 [].
Proof. now split. Qed.

Lemma in_cube_cons n low high a :
  in_cube (S n) ((low, high) :: a) <-> 0 <= low <= high /\ high <= 1 /\ in_cube n a.
Proof.
  split.
  - intros [[= Hn] H]. destruct (H low high (or_introl eq_refl)).
    do 2 (split; [assumption|]). split; [exact Hn|]. intros l h Hin. apply H. now right.
  - intros (Hlow & Hhigh & Hn & H). split; [simpl; lia|]. intros l h [[= <- <-]|Hin]; auto.
Qed.

Lemma in_cube_0 a : in_cube 0 a -> a = [].
Proof. now intros [H%length_zero_iff_nil _]. Qed.

Lemma in_cube_S n a : in_cube (S n) a ->
  exists low high rest, a = (low, high) :: rest /\ 0 <= low <= high /\ high <= 1 /\ in_cube n rest.
Proof.
  destruct a as [|[low high] rest]; [now intros [H _]|]. intros H%in_cube_cons.
  now exists low, high, rest.
Qed.

Lemma in_cube_repeat n low high : 0 <= low <= high -> high <= 1 -> in_cube n (repeat (low, high) n).
Proof. intros. split; [apply repeat_length|]. now intros l h [= -> ->]%repeat_spec. Qed.

Lemma unit_cube_in_cube n : in_cube n (unit_cube n).
Proof. apply in_cube_repeat; lra. Qed.

Lemma unit_cube_volume n : box_volume (unit_cube n) = 1.
Proof. unfold unit_cube. induction n as [|n IH]; simpl; [|rewrite IH]; by_order. Qed.

Lemma box_volume_nonneg a : 0 <= box_volume a.
Proof.
  induction a as [|[l h] a IH]; simpl; [lra|]. apply Rmult_le_pos; [apply Rmax_l|exact IH].
Qed.

Lemma box_meet_comm a : forall b, box_meet a b = box_meet b a.
Proof.
  induction a as [|[l h] a IH]; intros [|[l' h'] b]; simpl; try reflexivity.
  now rewrite IH, Rmax_comm, Rmin_comm.
Qed.

Lemma box_meet_le a : forall b, length a = length b -> box_volume (box_meet a b) <= box_volume b.
Proof.
  induction a as [|[l h] a IH]; intros [|[l' h'] b] Hlength; simpl in *; try lra; try lia.
  apply Rmult_le_compat; [apply Rmax_l|apply box_volume_nonneg|by_order|apply IH; lia].
Qed.

Lemma box_meet_unit_cube n : forall a, in_cube n a -> box_meet (unit_cube n) a = a.
Proof.
  induction n as [|n IH]; [now intros a ->%in_cube_0|].
  intros a (l & h & rest & -> & Hl & Hh & Hrest)%in_cube_S. simpl.
  rewrite Rmax_right, Rmin_right by lra. f_equal. now apply IH.
Qed.

(* Two rectangles with a common point meet in a rectangle, which holds that point. *)
Lemma in_box_meet n : forall a b x, in_cube n a -> in_cube n b -> in_box a x -> in_box b x ->
  in_cube n (box_meet a b) /\ in_box (box_meet a b) x.
Proof.
  induction n as [|n IH]; [intros a b x ->%in_cube_0; split; [apply in_cube_nil|exact I]|].
  intros a b x (l & h & a' & -> & Hl & Hh & Ha)%in_cube_S.
  intros (l' & h' & b' & -> & Hl' & Hh' & Hb)%in_cube_S.
  intros [Hx Hxa] [Hx' Hxb]. destruct (IH a' b' _ Ha Hb Hxa Hxb). simpl. rewrite in_cube_cons.
  split; [split; [|split]|split]; trivial; by_order.
Qed.

(* The rest of the cube is covered by rectangles that overlap in no volume. *)
Lemma complement_pieces n : forall a, in_cube n a -> exists pieces,
  (forall p, In p pieces -> in_cube n p) /\
  (forall x, in_box (unit_cube n) x -> ~ in_box a x -> exists p, In p pieces /\ in_box p x) /\
  forall b, in_cube n b ->
  sum (fun p => box_volume (box_meet p b)) pieces = box_volume b - box_volume (box_meet a b).
Proof.
  induction n as [|n IH].
  { intros a ->%in_cube_0. exists []. split; [easy|]. split; [simpl; tauto|].
    intros b ->%in_cube_0. simpl. lra. }
  intros a (l & h & rest & -> & Hl & Hh & Hrest)%in_cube_S.
  destruct (IH rest Hrest) as (pieces & Hin & Hcover & Hsum). pose proof (unit_cube_in_cube n).
  exists (((0, l) :: unit_cube n) :: ((h, 1) :: unit_cube n) :: map (cons (l, h)) pieces).
  split; [|split].
  - intros p [<-|[<-|(q & <- & Hq)%in_map_iff]]; apply in_cube_cons;
      (split; [lra|split; [lra|auto]]).
  - intros x [Hx Htail] Hout. simpl in Hout.
    destruct (Rle_dec (x O) l); [eexists; split; [now left|now split]|].
    destruct (Rle_dec h (x O)); [eexists; split; [right; now left|now split]|].
    assert (l <= x O <= h) by lra. destruct (Hcover _ Htail) as (p & Hp & Hpx); [tauto|].
    exists ((l, h) :: p). split; [do 2 right; now apply in_map|now split].
  - intros b (l' & h' & b' & -> & Hl' & Hh' & Hb)%in_cube_S. cbn [sum]. rewrite sum_map. simpl.
    rewrite sum_scale, Hsum, box_meet_unit_cube by exact Hb.
    replace (Rmax 0 (h' - l')) with (Rmax 0 (Rmin l h' - Rmax 0 l') + Rmax 0 (Rmin h h' - Rmax l l')
                                     + Rmax 0 (Rmin 1 h' - Rmax h l')); [ring|].
    rewrite (Rmax_right 0 l'), (Rmin_right 1 h'), (Rmax_right 0 (h' - l')) by lra. by_order.
Qed.
