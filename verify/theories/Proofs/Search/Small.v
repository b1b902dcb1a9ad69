(* The two small tables of the instances and the controls. *)

From Coq Require Import List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Trees.
Import ListNotations.
Local Open Scope R_scope.

(* Unfold everything but the arithmetic of real numbers. *)
Ltac numbers := cbv -[Rplus Rminus Rmult Ropp Rdiv Rinv IZR Rle Rlt Rge Rmin ln exp].
Ltac numbers_in H := cbv -[Rplus Rminus Rmult Ropp Rdiv Rinv IZR Rle Rlt Rge Rmin ln exp] in H.
Ltac minima := unfold Rmin in *; repeat destruct Rle_dec; lra.
Ltac each_member H := simpl in H; repeat (destruct H as [<- | H]); [.. | destruct H].
Ltac distinct := repeat (constructor; [simpl; intuition discriminate |]); constructor.

Lemma four_table : weighted_table 3 four_weights four_rows.
Proof.
  split; [easy |]. split; [distinct |]. intros h Hh. each_member Hh; numbers; split; (easy || lra).
Qed.

Lemma heavy_first_greedy : greedy four_weights heavy_first four_rows.
Proof.
  simpl. repeat split; try lia; intros [| [| [| [| y]]]]; numbers; minima.
Qed.

Lemma two_each_identifies : identifies two_each four_rows.
Proof. intros h Hh. now each_member Hh. Qed.

Definition two_rows : list row := [[true]; [false]].
Definition one_query : tree := Ask 0 (Leaf [false]) (Leaf [true]).

Lemma two_table : weighted_table 1 equal_weights two_rows.
Proof.
  split; [easy |]. split; [distinct |]. intros h Hh. each_member Hh; numbers; split; (easy || lra).
Qed.

Lemma one_query_greedy : greedy equal_weights one_query two_rows.
Proof. simpl. repeat split; try lia; intros [| [| y]]; numbers; minima. Qed.

Lemma one_query_identifies : identifies one_query two_rows.
Proof. intros h Hh. now each_member Hh. Qed.

Lemma two_rows_ratio : sum equal_weights two_rows / least_weight equal_weights two_rows = 2.
Proof. numbers. rewrite Rmin_left; lra. Qed.

Lemma ln_2_lt_1 : ln 2 < 1.
Proof. rewrite <- (ln_exp 1). apply ln_increasing; [lra |]. pose proof (exp_ineq1 1). lra. Qed.
