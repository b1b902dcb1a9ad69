(* The budget theorem of Golovin and Krause: k greedy queries earn 1 - 1/e of what any k earn.

   Run the rival after i greedy queries. That earns no less than the rival alone, and the rival's k
   queries add at most k times what the next greedy query adds. So each greedy query closes 1/k of
   the gap to the rival. *)

From Coq Require Import List Arith Reals Lra Lia Psatz.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Submodular Proofs.Sums.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Small.
From Labelproof Require Import Proofs.Submodular.Potentials Proofs.Submodular.Eliminated.
Import ListNotations.
Local Open Scope R_scope.

(* The points A, and with them those that T asks of h. *)
Fixpoint run T (A : list nat) h :=
  match T with
  | Leaf _ => A
  | Ask x no yes => if label h x then run yes (x :: A) h else run no (x :: A) h
  end.

(* The first i queries of T. *)
Fixpoint prefix i T :=
  match i, T with
  | S j, Ask x no yes => Ask x (prefix j no) (prefix j yes)
  | _, _ => Leaf []
  end.

Lemma in_run T h y : forall A, In y (run T A h) <-> In y (asked T h) \/ In y A.
Proof.
  induction T as [| x no IHno yes IHyes]; intros A; simpl; [tauto |].
  destruct (label h x); rewrite ?IHno, ?IHyes; simpl; tauto.
Qed.

Lemma asked_prefix h i : forall T, asked (prefix i T) h = firstn i (asked T h).
Proof.
  induction i as [| i IH]; intros [| x no yes]; simpl; try easy. rewrite !IH. now destruct label.
Qed.

Lemma among_cons m x A : (x < m)%nat -> among m A -> among m (x :: A).
Proof. intros Hx HA y [<- |]; auto. Qed.

Lemma among_run m T A h : among m (asked T h) -> among m A -> among m (run T A h).
Proof. intros HT HA y [|]%in_run; auto. Qed.

Lemma budget_ask m k x no yes V :
  V <> [] -> within_budget m k (Ask x no yes) V ->
  exists j, k = S j /\ (x < m)%nat /\
  within_budget m j no (side x false V) /\ within_budget m j yes (side x true V).
Proof.
  intros N B. exists (pred k). assert (k = S (pred k) /\ (x < m)%nat) as [].
  { destruct V as [| h V]; [easy |]. destruct (B h) as [D Am]; [now left |].
    rewrite depth_ask in D. split; [lia | apply Am; now left]. }
  do 2 (split; [easy |]).
  split; intros h [[D Am]%B L]%in_side; rewrite depth_ask in D; simpl in Am; rewrite L in *;
    (split; [lia | intros y Hy; apply Am; now right]).
Qed.

Lemma budget_incl m k T V W : incl V W -> within_budget m k T W -> within_budget m k T V.
Proof. intros I B h Hh. auto. Qed.

Lemma empty_or_not (V : list row) : V = [] \/ V <> [].
Proof. destruct V; [now left | now right]. Qed.

Lemma greedy_budget m P f k : forall T A V, greedy_for m P f k T A V -> within_budget m k T V.
Proof.
  induction k as [| k IH]; intros [g | x no yes] A V G h Hh;
    specialize (G ltac:(now intros ->)); try easy.
  destruct G as (Hx & _ & Gno%IH & Gyes%IH). rewrite depth_ask. simpl.
  destruct (label h x) eqn:L; [destruct (Gyes h) | destruct (Gno h)]; try (now apply in_side);
    (split; [lia | now apply among_cons]).
Qed.

Lemma budget_prefix m k i T V : within_budget m k T V -> within_budget m k (prefix i T) V.
Proof.
  intros B h [D Am]%B. unfold depth in *. rewrite asked_prefix, firstn_length. split; [lia |].
  intros y Hy. apply Am. rewrite <- (firstn_skipn i). apply in_or_app. now left.
Qed.

Lemma greedy_for_exists m P f k : (1 <= m)%nat -> forall A V, exists T, greedy_for m P f k T A V.
Proof.
  intros Hm. induction k as [| k IH]; intros A V; [now exists (Leaf []) |].
  destruct (argmax_exists (gain P f A V) m Hm) as (x & Hx & Best).
  destruct (IH (x :: A) (side x false V)) as [no Gno], (IH (x :: A) (side x true V)) as [yes Gyes].
  now exists (Ask x no yes).
Qed.

Section Budget.
  Variables (m : nat) (P : row -> R) (H : list row) (f : objective).
  Hypothesis Returns : diminishing_returns m P H f.

  (* The reward, summed over V with its weights, when each h has been asked the points seen(h). *)
  Definition earned V (seen : row -> list nat) := sum (fun h => P h * f (seen h) h) V.

  Lemma left_positive A V : left_by H A V -> positive_weights P V.
  Proof. apply left_by_positive, (table_positive m), Returns. Qed.

  Lemma earned_ask (after : list nat -> row -> list nat) x no yes A V :
    earned V (fun h => after (run (Ask x no yes) A h) h) =
    earned (side x true V) (fun h => after (run yes (x :: A) h) h) +
    earned (side x false V) (fun h => after (run no (x :: A) h) h).
  Proof.
    unfold earned. rewrite (sum_sides _ x V).
    f_equal; apply sum_ext; intros h [_ L]%in_side; simpl; now rewrite L.
  Qed.

  Lemma earned_run x no yes A V :
    earned V (run (Ask x no yes) A) =
    earned (side x true V) (run yes (x :: A)) + earned (side x false V) (run no (x :: A)).
  Proof. apply (earned_ask (fun B _ => B)). Qed.

  Lemma earned_gain A V x : left_by H A V -> V <> [] ->
    earned (side x true V) (fun _ => x :: A) + earned (side x false V) (fun _ => x :: A) =
    earned V (fun _ => A) + sum P V * gain P f A V x.
  Proof.
    intros HP%left_positive N. pose proof (sum_pos P V N HP).
    unfold earned, gain, weighted_mean. rewrite <- sum_sides.
    rewrite (sum_ext (fun h => P h * (_ - _)) (fun h => P h * f (x :: A) h - P h * f A h)).
    - rewrite sum_minus. field. lra.
    - intros. lra.
  Qed.

  Lemma earned_same V seen seen' :
    incl V H ->
    (forall h, In h V -> among m (seen h) /\ forall y, In y (seen h) <-> In y (seen' h)) ->
    earned V seen = earned V seen'.
  Proof.
    intros I Same. apply sum_ext. intros h Hh. destruct (Same h Hh) as [Am E]. f_equal.
    destruct Returns as (_ & _ & _ & AsSet & _). apply AsSet; auto; intros y; apply E.
  Qed.

  Lemma gain_again A V x : left_by H A V -> among m A -> In x A -> gain P f A V x = 0.
  Proof.
    intros I%left_by_incl Am Hx. unfold gain, weighted_mean. rewrite sum_zero; [lra |].
    intros h Hh. destruct Returns as (_ & _ & _ & AsSet & _).
    rewrite (AsSet A (x :: A)); auto with datatypes. lra.
  Qed.

  Lemma gain_nonneg A V x :
    left_by H A V -> V <> [] -> among m A -> (x < m)%nat -> 0 <= gain P f A V x.
  Proof.
    intros L N Am Hx. destruct (in_dec Nat.eq_dec x A); [rewrite gain_again by easy; lra |].
    destruct V as [| h V]; [easy |]. rewrite <- (L h) by now left.
    destruct Returns as (_ & _ & _ & _ & Mono & _).
    apply Mono; auto using among_cons. apply (left_by_incl _ _ _ L). now left.
  Qed.

  Lemma gain_falls A V B W x :
    left_by H A V -> left_by H B W -> incl A B -> incl W V -> W <> [] -> among m B -> (x < m)%nat ->
    gain P f B W x <= gain P f A V x.
  Proof.
    intros LA LB AB WV N Am Hx. destruct W as [| h W]; [easy |].
    assert (Hh : In h V) by (apply WV; now left). destruct (in_dec Nat.eq_dec x B).
    - rewrite (gain_again B) by easy.
      apply gain_nonneg; try easy; [now intros -> | intros y Hy; auto].
    - rewrite <- (LB h), <- (LA h) by (easy || now left).
      destruct Returns as (_ & _ & _ & _ & _ & Sub).
      apply Sub; auto using among_cons. now apply (left_by_incl _ _ _ LA).
  Qed.

  (* More queries never lower the expected reward. *)
  Lemma run_helps T : forall k A V,
    left_by H A V -> among m A -> within_budget m k T V ->
    earned V (fun _ => A) <= earned V (run T A).
  Proof.
    induction T as [g | x no IHno yes IHyes]; intros k A V L Am B; [now right |].
    destruct (empty_or_not V) as [-> | N]; [now right |].
    destruct (budget_ask _ _ _ _ _ _ N B) as (j & -> & Hx & Bno & Byes).
    apply (IHno j (x :: A)) in Bno; auto using left_by_side, among_cons.
    apply (IHyes j (x :: A)) in Byes; auto using left_by_side, among_cons.
    pose proof (earned_gain A V x L N). pose proof (gain_nonneg A V x L N Am Hx).
    pose proof (weight_nonneg P V (left_positive A V L)). rewrite earned_run. nra.
  Qed.

  Lemma run_after_helps next k T : forall j A V,
    left_by H A V -> among m A -> within_budget m j T V -> within_budget m k next V ->
    earned V (run T A) <= earned V (fun h => run next (run T A h) h).
  Proof.
    induction T as [g | x no IHno yes IHyes]; intros j A V L Am B Next;
      [now apply (run_helps next k) |].
    destruct (empty_or_not V) as [-> | N]; [now right |].
    destruct (budget_ask _ _ _ _ _ _ N B) as (i & -> & Hx & Bno & Byes).
    rewrite earned_run, (earned_ask (run next)).
    apply Rplus_le_compat; [apply (IHyes i) | apply (IHno i)];
      eauto using left_by_side, among_cons, budget_incl, side_incl.
  Qed.

  (* If no point gains more than [best] now, then k later queries gain at most k times that. *)
  Lemma run_limited A V best T :
    left_by H A V -> 0 <= best -> (forall y, (y < m)%nat -> gain P f A V y <= best) ->
    forall k B W, left_by H B W -> incl A B -> incl W V -> among m B -> within_budget m k T W ->
    earned W (run T B) <= earned W (fun _ => B) + INR k * best * sum P W.
  Proof.
    intros LA Pos Best. induction T as [g | x no IHno yes IHyes]; intros k B W L AB WV Am Bud;
      pose proof (weight_nonneg P W (left_positive B W L)) as Mass.
    - assert (0 <= INR k * best * sum P W) by auto using Rmult_le_pos, pos_INR.
      change (run (Leaf g) B) with (fun _ : row => B). lra.
    - destruct (empty_or_not W) as [-> | N]; [unfold earned; simpl; lra |].
      destruct (budget_ask _ _ _ _ _ _ N Bud) as (j & -> & Hx & Bno & Byes).
      assert (forall b, incl (side x b W) V) by (intros b h Hh%side_incl; auto).
      apply (IHno j (x :: B)) in Bno; auto using left_by_side, among_cons, incl_tl.
      apply (IHyes j (x :: B)) in Byes; auto using left_by_side, among_cons, incl_tl.
      pose proof (earned_gain B W x L N).
      pose proof (Rle_trans _ _ _ (gain_falls A V B W x LA L AB WV N Am Hx) (Best x Hx)) as G.
      apply (Rmult_le_compat_l _ _ _ Mass) in G.
      rewrite earned_run, S_INR. rewrite (sum_sides P x W) in *. lra.
  Qed.

  Lemma greedy_step rival k i : forall j T A V,
    (i < j)%nat -> greedy_for m P f j T A V -> left_by H A V -> among m A ->
    within_budget m k rival V ->
    earned V (fun h => run rival (run (prefix i T) A h) h) <=
    earned V (run (prefix i T) A) +
    INR k * (earned V (run (prefix (S i) T) A) - earned V (run (prefix i T) A)).
  Proof.
    induction i as [| i IH]; intros [| j] T A V Hj G L Am B; try lia;
      (destruct (empty_or_not V) as [-> | N]; [unfold earned; simpl; lra |]);
      specialize (G N); (destruct T as [| x no yes]; [easy |]);
      destruct G as (Hx & Best & Gno & Gyes).
    - cbn [prefix]. rewrite earned_run. change (run (Leaf []) ?B) with (fun _ : row => B).
      rewrite earned_gain by easy. eapply Rle_trans.
      + apply (run_limited A V _ rival L (gain_nonneg A V x L N Am Hx) Best k); easy.
      + lra.
    - change (prefix (S ?n) (Ask x no yes)) with (Ask x (prefix n no) (prefix n yes)).
      rewrite (earned_ask (run rival)), !earned_run.
      apply IH in Gno, Gyes; eauto using left_by_side, among_cons, budget_incl, side_incl; try lia.
      lra.
  Qed.

  Lemma earned_nonneg T k : within_budget m k T H -> 0 <= earned H (run T []).
  Proof.
    intros B. apply sum_nonneg. intros h Hh. destruct Returns as (Tab & _ & Pos & _).
    apply Rmult_le_pos; [now apply Rlt_le, Tab |]. apply Pos; [easy |].
    apply among_run; [now apply B | easy].
  Qed.

  Lemma gap_closes T rival k i :
    greedy_for m P f k T [] H -> within_budget m k rival H -> (i < k)%nat ->
    let value n := earned H (run (prefix n T) []) in
    earned H (run rival []) <= value i + INR k * (value (S i) - value i).
  Proof.
    intros G B Hi value. pose proof (budget_prefix _ _ i _ _ (greedy_budget _ _ _ _ _ _ _ G)) as BT.
    eapply Rle_trans; [now apply (run_after_helps (prefix i T) k rival k) |].
    eapply Rle_trans; [| now apply (greedy_step rival k i k)].
    right. apply earned_same; [easy |]. intros h Hh. split; [| intros y; rewrite !in_run; tauto].
    apply among_run; [now apply BT |]. apply among_run; [now apply B | easy].
  Qed.

  Lemma reward_earned T k i :
    within_budget m k T H -> (k <= i)%nat ->
    expected_reward P H f T = earned H (run T []) / sum P H /\
    earned H (run (prefix i T) []) = earned H (run T []).
  Proof.
    intros B Hi. split.
    - unfold expected_reward, weighted_mean. f_equal. apply earned_same; [easy |].
      intros h Hh. split; [now apply B |]. intros y. rewrite in_run. simpl. tauto.
    - symmetry. apply earned_same; [easy |]. intros h [D Am]%B. split; [now apply among_run |].
      intros y. rewrite !in_run, asked_prefix, firstn_all2; [easy |]. unfold depth in D. lia.
  Qed.
End Budget.

(* A gap that loses 1/k of itself at each step is at most exp(-i/k) of its start after i steps. *)
Lemma gap_decays (value : nat -> R) goal k :
  (1 <= k)%nat -> 0 <= goal -> 0 <= value 0%nat ->
  (forall i, (i < k)%nat -> goal <= value i + INR k * (value (S i) - value i)) ->
  goal - value k <= goal / exp 1.
Proof.
  intros Hk%le_INR Goal Start Step. simpl in Hk. set (r := / INR k).
  assert (Inv : r * INR k = 1) by (unfold r; field; lra). assert (0 < r <= 1) by nra.
  enough (forall i, (i <= k)%nat -> goal - value i <= goal * exp (- (r * INR i))) as All.
  { specialize (All k (le_n k)). now rewrite Inv, exp_Ropp in All. }
  induction i as [| i IH]; intros Hi.
  - simpl. rewrite Rmult_0_r, Ropp_0, exp_0. lra.
  - specialize (IH ltac:(lia)). specialize (Step i Hi).
    replace (- (r * INR (S i))) with (- (r * INR i) + - r) by (rewrite S_INR; lra).
    rewrite exp_plus. pose proof (exp_ineq1_le (- r)) as E.
    assert (Pos : 0 <= goal * exp (- (r * INR i))) by auto using Rmult_le_pos, Rlt_le, exp_pos.
    apply (Rmult_le_compat_l _ _ _ Pos) in E. apply (Rmult_le_compat_l (1 - r)) in IH; [| lra].
    apply (Rmult_le_compat_l r) in Step; [| lra].
    rewrite Rmult_plus_distr_l, <- Rmult_assoc, Inv in Step. lra.
Qed.

Theorem submodular_greedy_proof : submodular_greedy.
Proof.
  intros m P H f k Returns. split; [apply greedy_for_exists, Returns |].
  intros T rival G B. pose proof (greedy_budget _ _ _ _ _ _ _ G) as BT.
  destruct (reward_earned m P H f Returns T k k BT (le_n k)) as [-> Whole].
  destruct (reward_earned m P H f Returns rival k k B (le_n k)) as [-> Rival].
  assert (W : 0 < sum P H) by apply (table_weight m), Returns.
  apply Rle_ge. unfold Rdiv at 2 3. rewrite <- Rmult_assoc.
  apply Rmult_le_compat_r; [now apply Rlt_le, Rinv_0_lt_compat |].
  pose proof (earned_nonneg m P H f Returns rival k B) as Goal.
  enough (earned P f H (run rival []) - earned P f H (run (prefix k T) [])
          <= earned P f H (run rival []) / exp 1) by lra.
  destruct k as [| k].
  - pose proof (div_nonneg _ _ Goal (Rlt_le _ _ (exp_pos 1))). cbn [prefix] in *. lra.
  - apply (gap_decays (fun n => earned P f H (run (prefix n T) []))); [lia | easy | |].
    + now apply (earned_nonneg m P H f Returns _ (S k)), budget_prefix.
    + intros i. now apply (gap_closes m).
Qed.

(* Asking for the heavy row first leaves two rows together after two queries. *)
Definition hasty : tree := Ask 0 (Ask 1 (Leaf []) (Leaf [])) (Ask 1 (Leaf []) (Leaf [])).

Lemma hasty_greedy :
  greedy_for 3 four_weights (eliminated_weight four_weights four_rows) 2 hasty [] four_rows.
Proof.
  simpl. repeat split; try lia; intros [| [| [| y]]] Hy; try lia; numbers; lra.
Qed.

Lemma two_each_budget : within_budget 3 2 two_each four_rows.
Proof. intros h Hh. each_member Hh; (split; [easy |]); intros x Hx; simpl in Hx; lia. Qed.

Theorem submodular_greedy_instance_proof : submodular_greedy_instance.
Proof.
  split; [apply eliminated_diminishing; [apply four_table | lia] |].
  split; [apply two_each_budget |]. exists hasty. split; [apply hasty_greedy | numbers; lra].
Qed.

Theorem submodular_greedy_control_refuted : ~ submodular_greedy_control.
Proof.
  intros C. destruct (C _ _ _ _ 2%nat (proj1 submodular_greedy_instance_proof)) as [_ B].
  specialize (B _ _ hasty_greedy two_each_budget). numbers_in B. lra.
Qed.
