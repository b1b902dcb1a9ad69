(* Successive elimination is correct for any rule whose widths hold.

   The run is coupled with one that draws every label and discards those that are not contested.
   Two survivors agree on the discarded points, so their estimates differ by a sum of independent
   rounds. A union bound over time does the rest. *)

From Coq Require Import List Reals Lra Lia Bool Classical_Prop.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
From Labelproof Require Import Spec.Bandit Proofs.Sums Proofs.Probability.Laws Proofs.Noise.Search.
Import ListNotations.
Local Open Scope R_scope.

(* How much more a round's labels give to g than to h. *)
Definition lead (g h : row) (labels : list example) : R :=
  sum (fun z => reward g z - reward h z) labels.

Definition only_contested (alive : list row) (labels : list example) : list example :=
  filter (fun z => contested alive (fst z)) labels.

Lemma lead_only_contested alive g h labels :
  In g alive -> In h alive -> lead g h (only_contested alive labels) = lead g h labels.
Proof.
  intros Hg Hh. unfold lead, only_contested. rewrite sum_filter. apply sum_ext. intros z _.
  destruct contested eqn:E; [easy |]. unfold reward.
  enough (label g (fst z) = label h (fst z)) as -> by ring.
  apply andb_false_iff in E as [E | E%negb_false_iff].
  - apply not_true_iff_false in E. rewrite existsb_exists in E.
    destruct (label g _) eqn:?, (label h _) eqn:?; auto; exfalso; eauto.
  - rewrite forallb_forall in E. now rewrite !E.
Qed.

Section Elimination.
  Variables (rule : bandit_rule) (H : list row) (m : nat) (epsilon delta : R).
  Variables (schedule : nat -> bool) (worth : row -> R) (best : row).
  Variable all_labels : distribution (list example).

  (* After these rounds, g's lead over the best policy is overestimated by more than their width. *)
  Definition misleads (t : nat) (g : row) (rounds : list (list example)) : Prop :=
    importance rule / INR t * sum (lead g best) rounds - (worth g - worth best)
    > pair_width rule g best t.

  Definition misled (t : nat) (rounds : list (list example)) : Prop :=
    exists g, In g H /\ g <> best /\ misleads t g rounds.

  Hypothesis all_labels_distribution : is_distribution all_labels.
  Hypothesis coupling : forall alive f,
    expect (purchase rule alive) f = expect all_labels (fun o => f (only_contested alive o)).
  Hypothesis best_in : In best H.
  Hypothesis best_is_best : forall g, In g H -> worth g <= worth best.
  Hypothesis widths_hold : forall t, (1 <= t)%nat ->
    prob (iid all_labels t) (misled t) <= delta / (INR t * (INR t + 1)).

  (* The state, as a function of all labels of all rounds, the latest round first. *)
  Fixpoint replay (rounds : list (list example)) : bandit_state :=
    match rounds with
    | [] => Build_bandit_state H [] None
    | o :: earlier =>
        let s := replay earlier in
        let bought := only_contested (policies_left s) o ++ labels_bought s in
        if policy_chosen s then s
        else if schedule (length rounds)
        then compare_policies rule m epsilon (length rounds) (policies_left s) bought
        else Build_bandit_state (policies_left s) bought None
    end.

  Lemma run_is_replay t : forall f,
    expect (bandit_run rule H m epsilon schedule t) f
    = expect (iid all_labels t) (fun rounds => f (replay rounds)).
  Proof.
    induction t as [| t IH]; intros f; cbn [bandit_run]; [now rewrite expect_iid_0, expect_ret |].
    rewrite expect_bind, IH, expect_iid_S, expect_swap.
    apply expect_eq; [now apply iid_distribution |]. intros rounds [<- _]%possible_iid; [| easy].
    cbn [replay length]. destruct policy_chosen.
    - now rewrite expect_ret, expect_const.
    - rewrite expect_bind, coupling. apply expect_ext. intros. now rewrite expect_ret.
  Qed.

  (* Once every width is at most epsilon m, a comparison answers, whatever the labels. *)
  Lemma narrow_widths_answer t : 0 <= epsilon * INR m -> schedule (S t) = true ->
    (forall g h, pair_width rule g h (S t) <= epsilon * INR m) ->
    prob (bandit_run rule H m epsilon schedule (S t)) (fun s => policy_chosen s <> None) = 1.
  Proof.
    intros He Compares Narrow. unfold prob. rewrite run_is_replay.
    apply (prob_certain _ (fun r => policy_chosen (replay r) <> None));
      [now apply iid_distribution |].
    intros [| o r] [L _]%possible_iid; try easy. cbn [replay].
    destruct (policy_chosen (replay r)) eqn:E; [congruence |]. rewrite L, Compares.
    unfold compare_policies. cbn [policy_chosen]. set (value := estimated_value _ _ _).
    rewrite (proj2 (forallb_forall _ _)); [easy |]. intros g [Hg _]%filter_In.
    apply (first_greatest_ge value _ []) in Hg. set (leader := first_greatest _ _ _) in *.
    destruct Rle_dec as [| N]; [easy | exfalso]. unfold policy_width in N.
    specialize (Narrow leader g). destruct equal_rows; lra.
  Qed.

  Fixpoint ever_misled (rounds : list (list example)) : Prop :=
    match rounds with
    | [] => False
    | _ :: earlier => ever_misled earlier \/ misled (length rounds) rounds
    end.

  (* The chances delta/(t(t+1)) telescope. *)
  Lemma rarely_misled t : prob (iid all_labels t) ever_misled <= delta - delta / (INR t + 1).
  Proof.
    induction t as [| t IH].
    { unfold prob. rewrite expect_iid_0, indicator_false by easy. simpl. lra. }
    pose proof (iid_distribution _ (S t) all_labels_distribution) as HD.
    apply Rle_trans with (prob (iid all_labels (S t))
                               (fun r => ever_misled (tl r) \/ misled (S t) r)).
    { apply prob_mono; [easy |]. intros [| o r] [L _]%possible_iid; try easy.
      cbn [ever_misled tl]. now rewrite L. }
    eapply Rle_trans; [now apply prob_or_le |].
    eapply Rle_trans; [apply Rplus_le_compat |].
    - unfold prob. rewrite expect_iid_S. cbn [tl]. rewrite expect_const by easy. exact IH.
    - apply widths_hold. lia.
    - pose proof (pos_INR t). rewrite S_INR. right. field. lra.
  Qed.

  Definition on_track (rounds : list (list example)) (s : bandit_state) : Prop :=
    In best (policies_left s) /\ incl (policies_left s) H /\
    match policy_chosen s with
    | Some h => In h H /\ worth best - worth h <= epsilon * INR m
    | None => forall g, In g (policies_left s) ->
                lead g best (labels_bought s) = sum (lead g best) rounds
    end.

  Lemma estimates_close rounds alive bought g :
    on_track rounds (Build_bandit_state alive bought None) -> ~ misled (length rounds) rounds ->
    In g alive ->
    estimated_value rule (length rounds) bought g - estimated_value rule (length rounds) bought best
    - (worth g - worth best) <= policy_width rule (length rounds) g best.
  Proof.
    intros (_ & Hin & Hlead) Hgood Hg. cbn in Hin, Hlead. unfold policy_width.
    destruct (equal_rows_spec g best) as [-> | N]; [lra |]. apply Rnot_gt_le. intros Far.
    apply Hgood. exists g. repeat split; auto. unfold misleads. rewrite <- Hlead by easy.
    unfold lead, estimated_value in *. rewrite sum_minus. lra.
  Qed.

  Lemma comparison_on_track rounds alive bought :
    on_track rounds (Build_bandit_state alive bought None) -> ~ misled (length rounds) rounds ->
    on_track rounds (compare_policies rule m epsilon (length rounds) alive bought).
  Proof.
    intros T Hgood. pose proof (fun g => estimates_close _ _ _ g T Hgood) as Close.
    destruct T as (Hb & Hin & Hlead). cbn in Hb, Hin, Hlead. unfold compare_policies.
    set (value := estimated_value _ _ _) in *. set (width := policy_width _ _) in *.
    set (kept := filter _ alive).
    assert (Hsub : incl kept alive) by now intros g [? _]%filter_In.
    assert (Hkept : In best kept).
    { apply filter_In. split; [easy |]. apply forallb_forall. intros g Hg.
      destruct Rle_dec; [easy |]. specialize (Close g Hg). specialize (best_is_best g (Hin g Hg)).
      lra. }
    split; [exact Hkept | split; [now apply incl_tran with alive |]].
    cbn [policy_chosen policies_left labels_bought].
    destruct (forallb _ kept) eqn:E; [| intros; now apply Hlead, Hsub].
    rewrite forallb_forall in E. specialize (E best Hkept). destruct Rle_dec; [| easy].
    assert (Hl : In (first_greatest value alive []) alive)
      by (apply first_greatest_in; now intros ->).
    split; [now apply Hin |]. specialize (Close _ Hl). lra.
  Qed.

  Lemma purchase_on_track o rounds s : on_track rounds s -> policy_chosen s = None ->
    on_track (o :: rounds) (Build_bandit_state (policies_left s)
                              (only_contested (policies_left s) o ++ labels_bought s) None).
  Proof.
    intros (Hb & Hin & Hs) E. rewrite E in Hs. repeat split; auto.
    cbn [policy_chosen policies_left labels_bought sum]. intros g Hg.
    rewrite <- Hs, <- (lead_only_contested _ g best o Hg Hb) by easy. apply sum_app.
  Qed.

  Lemma replay_on_track rounds : ~ ever_misled rounds -> on_track rounds (replay rounds).
  Proof.
    induction rounds as [| o rounds IH]; intros Hgood; [now repeat split |].
    cbn [ever_misled replay] in *. specialize (IH ltac:(tauto)).
    destruct (policy_chosen (replay rounds)) eqn:E; [unfold on_track in *; now rewrite E in * |].
    pose proof (purchase_on_track o _ _ IH E).
    destruct schedule; [apply comparison_on_track; tauto | easy].
  Qed.

  (* What holds of a run that is never misled, and avoids some other event, is likely. *)
  Theorem likely_unless_misled t (good : bandit_state -> Prop) (other : _ -> Prop) : 0 <= delta ->
    (forall r, ~ ever_misled r -> ~ other r -> good (replay r)) ->
    prob (bandit_run rule H m epsilon schedule t) good >= 1 - delta - prob (iid all_labels t) other.
  Proof.
    intros Hd Hgood. unfold prob at 1. rewrite run_is_replay. apply Rle_ge.
    pose proof (iid_distribution _ t all_labels_distribution) as HD.
    apply Rle_trans with (prob (iid all_labels t) (fun r => ~ (ever_misled r \/ other r))).
    - rewrite prob_not by easy. pose proof (prob_or_le _ ever_misled other HD).
      pose proof (rarely_misled t). pose proof (pos_INR t).
      assert (0 < / (INR t + 1)) by (apply Rinv_0_lt_compat; lra). nra.
    - apply (prob_mono _ _ (fun r => good (replay r))); [easy |]. intros r _ N. apply Hgood; tauto.
  Qed.
End Elimination.
