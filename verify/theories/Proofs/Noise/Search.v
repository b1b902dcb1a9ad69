(* Noisy GBS errs with chance at most delta: where it stops, the other rows hold at most a share
   delta of the chance of the labels seen, and the chances of a label's two values add up. *)

From Coq Require Import List Reals Lra Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
From Labelproof Require Import Proofs.Probability.Laws.
Import ListNotations.
Local Open Scope R_scope.

Lemma equal_rows_spec g h : reflect (g = h) (equal_rows g h).
Proof. unfold equal_rows. now destruct list_eq_dec; constructor. Qed.

Lemma first_greatest_in {A} (f : A -> R) l : forall d, l <> [] -> In (first_greatest f l d) l.
Proof.
  induction l as [| a l IH]; intros d Hl; [easy |]. cbn [first_greatest].
  destruct Rle_dec; [now left |]. destruct l; [now left | right; now apply IH].
Qed.

Lemma first_greatest_ge {A} (f : A -> R) l : forall d b, In b l -> f b <= f (first_greatest f l d).
Proof.
  induction l as [| a l IH]; intros d b Hb; [easy |]. cbn [first_greatest].
  destruct Hb as [-> | Hb]; [| specialize (IH a b Hb)]; destruct Rle_dec; lra.
Qed.

Lemma likelihood_nonneg alpha seen h : 0 <= alpha <= 1 -> 0 <= likelihood alpha seen h.
Proof. intros H. induction seen as [| [x y]]; simpl; [lra | destruct Bool.eqb; nra]. Qed.

Lemma wrong_answer h (target : row) :
  prob (ret (Some h)) (fun outcome => exists g, outcome = Some g /\ g <> target)
  = if equal_rows h target then 0 else 1.
Proof.
  rewrite prob_ret. destruct (equal_rows_spec h target).
  - apply indicator_false. intros (g & [= <-] & ?). easy.
  - apply indicator_true. eauto.
Qed.

Lemma noisy_search_stops prior alpha level choose target n seen h :
  confident_row prior alpha level seen = Some h ->
  noisy_search prior alpha level choose target n seen = ret (Some h).
Proof. intros E. destruct n; cbn [noisy_search]; now rewrite E. Qed.

Lemma error_after prior alpha delta choose : noisy_setting prior alpha delta -> forall n seen,
  expect prior (fun target => likelihood alpha seen target *
    prob (noisy_search prior alpha (1 - delta) choose target n seen)
         (fun outcome => exists h, outcome = Some h /\ h <> target))
  <= delta * expect prior (likelihood alpha seen).
Proof.
  intros (HD & Ha & Hd).
  assert (Stop : forall seen h, confident_row prior alpha (1 - delta) seen = Some h ->
    expect prior (fun target => likelihood alpha seen target *
      prob (ret (Some h)) (fun outcome => exists g, outcome = Some g /\ g <> target))
    <= delta * expect prior (likelihood alpha seen)).
  { intros seen h. unfold confident_row. destruct Rle_dec as [L |]; [| easy]. intros [= E].
    rewrite E in L. change (belief _ _ _ (fun _ => true)) with
      (expect prior (likelihood alpha seen)) in L.
    apply Rle_trans with
      (expect prior (likelihood alpha seen) - belief prior alpha seen (equal_rows h)); [| lra].
    unfold belief. rewrite <- expect_minus. right. apply expect_ext. intros target.
    rewrite wrong_answer. destruct equal_rows; ring. }
  induction n as [| n IH]; intros seen; cbn [noisy_search]; destruct confident_row eqn:E; auto.
  - rewrite <- expect_scale. apply expect_le; auto. intros target _.
    rewrite prob_ret, indicator_false by now intros (h & [=] & _).
    pose proof (likelihood_nonneg alpha seen target). nra.
  - set (x := choose seen).
    pose proof (Rplus_le_compat _ _ _ _ (IH ((x, true) :: seen)) (IH ((x, false) :: seen))) as B.
    rewrite <- Rmult_plus_distr_l, <- !expect_plus in B.
    eapply Rle_trans; [| eapply Rle_trans; [exact B |]]; right; [| f_equal];
      apply expect_ext; intros target; rewrite ?prob_bind, ?expect_coin; cbn [likelihood];
      destruct (label target x); cbn [xorb Bool.eqb]; unfold example; ring.
Qed.

Theorem noisy_gbs_correct_proof : noisy_gbs_correct.
Proof.
  intros prior alpha delta Hs choose n. pose proof (error_after _ _ _ choose Hs n []) as H.
  cbn [likelihood] in H. rewrite expect_scale, (expect_const prior 1) in H by apply Hs.
  unfold noisy_error. lra.
Qed.

Definition two_rows : distribution row := [(1 / 2, [true]); (1 / 2, [false])].

Lemma two_rows_setting : noisy_setting two_rows (1 / 4) (1 / 4).
Proof. split; [split; simpl; [intros e [<- | [<- | []]]; simpl |] |]; lra. Qed.

Ltac evaluate_stop :=
  unfold confident_row; cbn [two_rows map snd first_greatest];
  repeat match goal with
  | |- context [Rle_dec ?a ?b] =>
      lazymatch constr:((a, b)) with context [Rle_dec] => fail | _ => idtac end;
      let L := fresh in
      destruct (Rle_dec a b) as [L | L]; unfold belief, expect in L; simpl in L; try (exfalso; lra)
  end; reflexivity.

Theorem noisy_gbs_correct_instance_proof : noisy_gbs_correct_instance.
Proof.
  split; [exact two_rows_setting |]. change (_ :: _) with two_rows.
  assert (Go : confident_row two_rows (1 / 4) (1 - 1 / 4) [] = None) by evaluate_stop.
  assert (Stop : forall y, confident_row two_rows (1 / 4) (1 - 1 / 4) [(0%nat, y)] = Some [y])
    by (intros []; evaluate_stop).
  assert (Ask : most_even_point two_rows (1 / 4) 1 1 [] = 0%nat)
    by (unfold most_even_point; cbn [seq filter]; now destruct Rle_dec).
  unfold noisy_error. cbn [noisy_search]. rewrite Go, Ask. erewrite expect_ext.
  2: { intros target. rewrite prob_bind, expect_coin, 2!Stop, 2!wrong_answer. reflexivity. }
  unfold expect. simpl. lra.
Qed.

(* With two equally likely rows, it answers before it has seen a label. *)
Theorem noisy_gbs_correct_control_refuted : ~ noisy_gbs_correct_control.
Proof.
  intros C. specialize (C _ _ _ two_rows_setting (fun _ => 0%nat) 0%nat).
  assert (Stop : confident_row two_rows (1 / 4) (1 / 2) [] = Some [true]) by evaluate_stop.
  unfold noisy_error in C. cbn [noisy_search] in C. rewrite Stop in C.
  erewrite expect_ext in C by (intros; apply wrong_answer). unfold expect in C. simpl in C. lra.
Qed.
