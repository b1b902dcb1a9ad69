(* Lemma 3 of Hanneke (2007). The 2^n rectangles with sides [0, 1 - 1/n] or [0, 1] are more than
   epsilon apart, so by the triangle inequality no member of an epsilon/2-cover serves two. *)

From Coq Require Import Arith Lia List Lra Reals.
From Labelproof Require Import Spec.Geometry Proofs.Geometry.Limits Proofs.Geometry.Coefficients.
From Labelproof Require Import Proofs.Cube.Boxes Proofs.Cube.Masses Proofs.Cube.Existence.
Import ListNotations.
Local Open Scope R_scope.

(* The paper's rectangles, named by which of their sides are short. *)
Definition corner_box (s : R) (short : list bool) : box :=
  map (fun b : bool => (0, if b then s else 1)) short.

Lemma corner_side s (b c : bool) : 0 <= s <= 1 ->
  Rmax 0 (Rmin (if b then s else 1) (if c then s else 1) - Rmax 0 0) = (if orb b c then s else 1)
  /\ Rmax 0 ((if b then s else 1) - 0) = (if b then s else 1).
Proof.
  intros Hs. rewrite (Rmax_left 0 0) by lra. unfold Rmin.
  destruct b, c; simpl; destruct (Rle_dec _ _); rewrite !Rmax_right; lra.
Qed.

Lemma corner_meet_large s u : 0 <= s <= 1 -> forall v, length v = length u ->
  s ^ length u <= box_volume (box_meet (corner_box s u) (corner_box s v)).
Proof.
  intros Hs. induction u as [|b u IH]; intros [|c v] Hv; simpl in *; try lia; [lra|].
  rewrite (proj1 (corner_side s b c Hs)).
  apply Rmult_le_compat; [lra|apply pow_le; lra|destruct (orb b c); lra|apply IH; lia].
Qed.

(* Two of them differ at least on a slab. *)
Lemma corner_apart s u : 0 <= s <= 1 -> forall v, length v = length u -> u <> v ->
  s ^ (length u - 1) * (1 - s) <= box_distance (corner_box s u) (corner_box s v).
Proof.
  intros Hs. induction u as [|b u IH]; intros [|c v] Hv Hne; simpl in Hv; try lia; [congruence|].
  assert (Hlength : length v = length u) by lia. specialize (IH v Hlength).
  pose proof (corner_meet_large s u Hs v Hlength) as Hmeet.
  assert (Hsame : length (corner_box s u) = length (corner_box s v)).
  { unfold corner_box. now rewrite !map_length. }
  pose proof (box_meet_le _ _ Hsame) as HB. pose proof (box_meet_le _ _ (eq_sym Hsame)) as HA.
  rewrite box_meet_comm in HA. unfold box_distance in *. simpl. rewrite Nat.sub_0_r.
  rewrite (proj1 (corner_side s b c Hs)), (proj2 (corner_side s b c Hs)).
  rewrite (proj2 (corner_side s c b Hs)).
  set (I := box_volume (box_meet _ _)) in *.
  set (A := box_volume (corner_box s u)) in *. set (B := box_volume (corner_box s v)) in *.
  assert (tails : b = c -> s ^ length u * (1 - s) <= s * (A + B - 2 * I)).
  { intros ->. assert (Huv : u <> v) by congruence. specialize (IH Huv).
    destruct u as [|b' u]; [destruct v; simpl in *; congruence|].
    simpl in IH |- *. rewrite Nat.sub_0_r in IH. rewrite Rmult_assoc.
    apply Rmult_le_compat_l; lra. }
  clearbody I A B. clear IH. destruct b, c; simpl; try specialize (tails eq_refl); nra.
Qed.

(* (1 - 1/n)^(n - 1) >= 1/e, since 1 + x <= exp x. *)
Lemma slab_thick k : 1 / exp 1 <= (1 - 1 / INR (S k)) ^ k.
Proof.
  pose proof (exp_ineq1_le 1) as He. apply Rmult_le_reg_r with (exp 1); [lra|].
  replace (1 / exp 1 * exp 1) with 1 by (field; lra).
  destruct (Nat.eq_dec k 0) as [->|Hk]; [simpl; lra|].
  assert (Hpos : 0 < INR k) by (apply lt_0_INR; lia). rewrite S_INR.
  replace (exp 1) with (exp (1 / INR k) ^ k).
  2: { rewrite <- Rpower_pow by apply exp_pos. unfold Rpower. rewrite ln_exp. f_equal. field. lra. }
  rewrite <- Rpow_mult_distr. apply pow_R1_Rle.
  apply Rle_trans with ((1 - 1 / (INR k + 1)) * (1 + 1 / INR k)); [right; field; lra|].
  apply Rmult_le_compat_l; [|apply exp_ineq1_le].
  replace (1 - 1 / (INR k + 1)) with (INR k / (INR k + 1)) by (field; lra).
  left. apply Rdiv_lt_0_compat; lra.
Qed.

Fixpoint all_choices (n : nat) : list (list bool) :=
  match n with
  | O => [[]]
  | S k => map (cons true) (all_choices k) ++ map (cons false) (all_choices k)
  end.

Lemma all_choices_count n : length (all_choices n) = (2 ^ n)%nat.
Proof. induction n; simpl; [reflexivity|]. rewrite app_length, !map_length. lia. Qed.

Lemma all_choices_length n : forall u, In u (all_choices n) -> length u = n.
Proof.
  induction n; simpl; intros u Hu; [now destruct Hu as [<-|[]]|].
  apply in_app_or in Hu. rewrite !in_map_iff in Hu.
  destruct Hu as [(v & <- & Hv)|(v & <- & Hv)]; simpl; auto.
Qed.

Lemma all_choices_distinct n : NoDup (all_choices n).
Proof.
  induction n as [|n IH]; simpl; [repeat constructor; auto|].
  induction IH as [|u rest Hu _ IH]; simpl; constructor.
  - rewrite in_app_iff. simpl. rewrite !in_map_iff.
    intros [(v & E & Hv)|[E|(v & E & Hv)]]; congruence.
  - apply (NoDup_Add (Add_app _ _ _)). split; [exact IH|]. rewrite in_app_iff, !in_map_iff.
    intros [(v & E & Hv)|(v & E & Hv)]; congruence.
Qed.

Lemma pigeonhole {A B} (serves : A -> B -> Prop) items : NoDup items -> forall holes,
  (forall a, In a items -> exists b, In b holes /\ serves a b) ->
  (forall a a' b, In a items -> In a' items -> a <> a' -> serves a b -> ~ serves a' b) ->
  (length items <= length holes)%nat.
Proof.
  induction 1 as [|a items Ha _ IH]; intros holes Hserved Hone; simpl; [lia|].
  destruct (Hserved a (or_introl eq_refl)) as (b & Hb & Hab).
  destruct (in_split _ _ Hb) as (before & after & ->).
  enough (length items <= length (before ++ after))%nat by (rewrite app_length in *; simpl; lia).
  apply IH.
  - intros a' Ha'. destruct (Hserved a' (or_intror Ha')) as (b' & Hb' & Hab').
    exists b'. split; [|exact Hab']. apply in_elt_inv in Hb'. destruct Hb' as [->|]; [|assumption].
    destruct (Hone a a' b); simpl; auto. congruence.
  - intros x y c Hx Hy. apply Hone; now right.
Qed.

Theorem rectangles_separated_proof : rectangles_separated.
Proof.
  intros [|k] D epsilon cover Hn HD Hepsilon Hcover; [lia|].
  assert (Hk : 1 <= INR (S k)) by (apply (le_INR 1); lia).
  assert (Hinv : 0 < 1 / INR (S k) /\ INR (S k) * (1 / INR (S k)) = 1).
  { split; [apply Rdiv_lt_0_compat|field]; lra. }
  pose proof (slab_thick k) as Hthick. set (s := 1 - 1 / INR (S k)) in *.
  assert (Hs : 0 <= s <= 1) by (unfold s; nra).
  assert (Hslab : epsilon < s ^ k * (1 - s)).
  { replace (1 / exp 1 / INR (S k)) with (1 / exp 1 * (1 - s)) in Hepsilon; [nra|].
    unfold s, Rdiv. ring. }
  assert (inside : forall u, In u (all_choices (S k)) -> in_cube (S k) (corner_box s u)).
  { intros u Hu. unfold corner_box. split; [rewrite map_length; now apply all_choices_length|].
    intros low high ([|] & [= <- <-] & _)%in_map_iff; lra. }
  set (corner u := positive_on (in_box (corner_box s u))). rewrite <- all_choices_count.
  apply (pigeonhole (fun u g => D (fun x => corner u x <> g x) <= epsilon / 2)).
  - apply all_choices_distinct.
  - intros u Hu. apply Hcover. exists (corner_box s u). auto.
  - intros u v g Hu Hv Hne Hug Hvg.
    pose proof (mass_triangle HD (corner u) (corner v) g) as Htriangle.
    unfold corner at 1 2 in Htriangle.
    rewrite (rectangles_distance_proof (S k)) in Htriangle by auto.
    pose proof (corner_apart s u Hs v) as Hapart.
    rewrite (all_choices_length _ u Hu), (all_choices_length _ v Hv) in Hapart.
    specialize (Hapart eq_refl Hne). replace (S k - 1)%nat with k in Hapart by lia. lra.
Qed.

(* Round both ends of an interval to the nearest odd twelfth. *)
Theorem rectangles_separated_instance_proof : rectangles_separated_instance.
Proof.
  split.
  { assert (He : exp 1 < 3).
    { replace 1 with (1/8 * 8) by lra. apply Rle_lt_trans with ((8/7) ^ 8); [|lra].
      replace (exp (1/8 * 8)) with (exp (1/8) ^ 8).
      2: { rewrite <- Rpower_pow by apply exp_pos. unfold Rpower. rewrite ln_exp. f_equal.
           simpl. lra. }
      apply pow_incr. pose proof (exp_pos (1/8)). pose proof (exp_ineq1_le (-(1/8))).
      assert (exp (1/8) * exp (-(1/8)) = 1) by (rewrite <- exp_plus, Rplus_opp_r; apply exp_0).
      nra. }
    pose proof (exp_pos 1). assert (exp 1 * (1 / exp 1) = 1) by (field; lra). simpl. nra. }
  set (grid := [1/12; 3/12; 5/12; 7/12; 9/12; 11/12]).
  assert (near : forall x, 0 <= x <= 1 -> exists g, In g grid /\ g - 1/12 <= x <= g + 1/12).
  { intros x Hx. apply Exists_exists. unfold grid. rewrite !Exists_cons. lra. }
  destruct (uniform_on_cube_exists 1) as [D HD].
  exists D, (map (fun side => positive_on (in_box [side])) (list_prod grid grid)).
  split; [exact HD|].
  intros g ([|[low high] [|]] & [Hlength Hin] & ->); try discriminate.
  specialize (Hin low high (or_introl eq_refl)).
  destruct (near low) as (l & Hl & Hlow); [lra|]. destruct (near high) as (h & Hh & Hhigh); [lra|].
  exists (positive_on (in_box [(l, h)])).
  split; [now apply (in_map (fun side => positive_on (in_box [side]))), in_prod|].
  apply (line_mass_le HD [(Rmin low l, Rmax low l); (Rmin high h, Rmax high h)]); simpl.
  - intros x _ Hx%positive_on_differ. simpl in Hx. by_order.
  - clear Hl Hh. by_order.
Qed.

(* At radius 1, any one classifier covers the line. *)
Theorem rectangles_separated_control_refuted : ~ rectangles_separated_control.
Proof.
  intros control. destruct (uniform_on_cube_exists 1) as [D HD].
  enough (2 ^ 1 <= length [fun _ : point => true])%nat by (simpl in *; lia).
  apply (control 1%nat D 2); [lia|exact HD|pose proof (exp_ineq1 1); simpl; lra|].
  intros h _. exists (fun _ => true). split; [now left|].
  apply (Rle_trans _ 1); [apply (mass_le_1 HD)|lra].
Qed.
