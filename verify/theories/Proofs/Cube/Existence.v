(* A uniform mass on the cube exists: the upper limit of a set's share of the dyadic grids. *)

From Coq Require Import Lra Reals.
From Labelproof Require Import Spec.Probability Spec.Geometry.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Geometry.Grid.
Local Open Scope R_scope.

Definition share (d : nat) (A : point -> Prop) (n : nat) : R :=
  grid_mean 0 n d (fun x => indicator (A x)).

Lemma share_bound d A n : 0 <= share d A n <= 1.
Proof.
  split; [rewrite <- (grid_const 0 n d 0) at 1|rewrite <- (grid_const 0 n d 1)];
    apply grid_le; intros; by_indicators; lra.
Qed.

Lemma upper_share_union d (A B C : point -> Prop) : (forall x, A x -> B x \/ C x) ->
  upper_limit (share d A) <= upper_limit (share d B) + upper_limit (share d C).
Proof.
  intros H. apply upper_limit_le_plus; intros n; [split|..]; try apply share_bound.
  rewrite <- (Rmult_1_l (share d B n)), <- (Rmult_1_l (share d C n)). unfold share.
  rewrite <- grid_linear. apply grid_le. intros x. specialize (H x). by_indicators; tauto || lra.
Qed.

Lemma upper_share_outside d : upper_limit (share d (fun x => ~ in_box (unit_cube d) x)) = 0.
Proof.
  apply upper_limit_cv, (cv_ext _ (fun _ => 0)); [|apply cv_const]. intros n.
  apply Rle_antisym; [|apply share_bound]. rewrite <- (grid_const 0 n d 0). apply grid_le_on.
  rewrite Rplus_0_l. intros x Hx. by_indicators; [contradiction|lra].
Qed.

Theorem uniform_on_cube_exists d : exists D, uniform_on_cube d D.
Proof.
  exists (fun A => upper_limit (share d A)). repeat split.
  - intros A B H. rewrite <- Rplus_0_r, <- (upper_share_outside d). apply upper_share_union. auto.
  - intros A B. now apply upper_share_union.
  - intros a [<- Hsides]. apply upper_limit_cv, grid_box_cv. now rewrite Rplus_0_l.
  - apply upper_share_outside.
Qed.
