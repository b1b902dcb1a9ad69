(* Proposition 4 of Jamieson (2018), on family B. Asking points 0 and 1 finds the heavy row at once.
   But the point of the heaviest pair that is left always splits a little more evenly, so the
   greedy rule goes through the pairs one by one. *)

From Coq Require Import List Arith Reals Lra Lia Bool Permutation Psatz.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.SearchExamples Proofs.Sums.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Rows Proofs.Search.Small.
From Labelproof Require Import Proofs.Search.Correct Proofs.Search.Shrinkage.
Import ListNotations.
Local Open Scope R_scope.

Lemma two_pow_pos j : 1 <= 2 ^ j.
Proof. apply pow_R1_Rle. lra. Qed.

Section Family.
  (* There are n = k+2 pairs. Pair 0 weighs u a member, and pair i+1 weighs 2^i u. *)
  Variable k : nat.
  Let n := S (S k).
  Let h0 := all_negative (n + 2).
  Let member := pair_member n.
  Let u := 1 / 2 ^ (n + 1).

  Lemma u_pos : 0 < u.
  Proof. pose proof (two_pow_pos (n + 1)). apply Rdiv_lt_0_compat; lra. Qed.

  Lemma u_total : 2 ^ k * u = 1 / 8.
  Proof.
    unfold u, n. rewrite Nat.add_1_r. simpl. pose proof (two_pow_pos k). field. lra.
  Qed.

  Lemma label_first a i : label (member a i) 0 = a.
  Proof. reflexivity. Qed.

  Lemma label_second a i : label (member a i) 1 = negb a.
  Proof. reflexivity. Qed.

  Lemma label_pair a i j :
    (i < n)%nat -> label (member a i) (S (S j)) = (j =? i) || ((i =? 0) && (j =? S k)).
  Proof.
    intros Hi. unfold member, pair_member. destruct (le_lt_dec n j).
    - rewrite label_past by lia. compare_all; (easy || lia).
    - now rewrite label_row_by by lia.
  Qed.

  Lemma label_h0 x : label h0 x = false.
  Proof. apply label_all_negative. Qed.

  (* The weight of a row is read off the first pair's point at which it is positive. *)
  Definition prior (h : row) : R :=
    match find (fun j => label h (S (S j))) (seq 0 n) with
    | None => 1 / 2 | Some O => u | Some (S i) => 2 ^ i * u
    end.

  Lemma prior_h0 : prior h0 = 1 / 2.
  Proof.
    unfold prior. destruct find eqn:F; [| easy]. apply find_some in F. now rewrite label_h0 in F.
  Qed.

  Lemma prior_star a : prior (member a 0) = u.
  Proof.
    unfold prior. change (seq 0 n) with (0%nat :: seq 1 (S k)). cbn [find].
    now rewrite label_pair by lia.
  Qed.

  Lemma prior_pair a i : (i <= k)%nat -> prior (member a (S i)) = 2 ^ i * u.
  Proof.
    intros Hi. unfold prior. destruct find as [j |] eqn:F.
    - apply find_some in F as [_ L]. rewrite label_pair, orb_false_r in L by lia.
      now apply Nat.eqb_eq in L as ->.
    - apply find_none with (x := S i) in F; [| apply in_seq; lia].
      rewrite label_pair, Nat.eqb_refl in F by lia. easy.
  Qed.

  Definition pair i := [member true i; member false i].

  (* The pairs 1, ..., j. *)
  Definition pairs j := flat_map pair (seq 1 j).

  Lemma pairs_next j : pairs (S j) = pairs j ++ pair (S j).
  Proof. unfold pairs. now rewrite seq_S, flat_map_app. Qed.

  Lemma family_parts : family_b n = h0 :: pair 0 ++ pairs k ++ pair (S k).
  Proof. now rewrite <- pairs_next. Qed.

  Lemma in_pairs h lo j :
    In h (flat_map pair (seq lo j)) -> exists a i, h = member a i /\ (lo <= i < lo + j)%nat.
  Proof. intros (i & Hi%in_seq & [<- | [<- | []]])%in_flat_map; eauto. Qed.

  Lemma in_family h : In h (family_b n) -> h = h0 \/ exists a i, h = member a i /\ (i < n)%nat.
  Proof. intros [<- | (a & i & -> & _ & Hi)%in_pairs]; eauto. Qed.

  Lemma prior_range h : In h (family_b n) -> u <= prior h <= 1 / 2.
  Proof.
    pose proof u_pos. pose proof u_total. pose proof (two_pow_pos k).
    intros [-> | (a & [| i] & -> & Hi)]%in_family.
    - rewrite prior_h0. nra.
    - rewrite prior_star. nra.
    - rewrite prior_pair by lia. pose proof (two_pow_pos i).
      assert (2 ^ i <= 2 ^ k) by (apply Rle_pow; [lra | lia]). nra.
  Qed.

  Lemma member_distinct a b i j : (i < n)%nat -> (j < n)%nat -> member a i = member b j -> i = j.
  Proof.
    intros Hi Hj E. generalize (f_equal (fun h => label h (S (S (min i j)))) E).
    rewrite !label_pair by easy. compare_all; simpl; (easy || lia).
  Qed.

  Lemma family_table : weighted_table (n + 2) prior (family_b n).
  Proof.
    split; [easy |]. split.
    - constructor.
      + intros (a & i & E & _)%in_pairs. now destruct a.
      + enough (forall j, (j <= n)%nat -> NoDup (flat_map pair (seq 0 j))) by auto.
        induction j as [| j IH]; intros Hj; [constructor |].
        rewrite seq_S, flat_map_app. apply NoDup_append; [apply IH; lia | distinct |].
        intros h (a & i & -> & Hi)%in_pairs [E | [E | []]]; apply member_distinct in E; lia.
    - intros h Hh. pose proof (prior_range h Hh). pose proof u_pos. split; [| lra].
      apply in_family in Hh as [-> | (a & i & -> & _)]; apply row_by_length.
  Qed.

  Lemma pairs_weight j : (j <= k)%nat -> sum prior (pairs j) = 2 * (2 ^ j - 1) * u.
  Proof.
    induction j as [| j IH]; intros Hj; [simpl; lra |].
    rewrite pairs_next, sum_app, IH by lia. cbn [pair sum]. rewrite !prior_pair by lia. simpl. lra.
  Qed.

  Lemma family_weight : sum prior (family_b n) = 1.
  Proof.
    rewrite family_parts. cbn [sum]. rewrite !sum_app, pairs_weight by easy. cbn [pair sum].
    rewrite prior_h0, !prior_star, !prior_pair by easy. pose proof u_total. lra.
  Qed.

  (* The weight that is positive at x. *)
  Definition fired x V := sum (fun h => if label h x then prior h else 0) V.

  Lemma fired_side x V : sum prior (side x true V) = fired x V.
  Proof. unfold side. rewrite sum_filter. apply sum_ext. intros h _. now destruct label. Qed.

  Lemma fired_pairs j x : (j <= k)%nat ->
    match x with
    | S (S y) => fired x (pairs j) <= if (j <? y)%nat then 0 else 2 ^ j * u
    | _ => fired x (pairs j) = (2 ^ j - 1) * u
    end.
  Proof.
    intros Hj. pose proof u_pos.
    induction j as [| j IH]; [destruct x as [| [| [| y]]]; cbn -[u]; lra |].
    specialize (IH ltac:(lia)). pose proof (two_pow_pos j). assert (0 < 2 ^ j * u) by nra.
    unfold fired in *. rewrite pairs_next, sum_app. cbn [pair sum pow].
    rewrite !prior_pair by lia. destruct x as [| [| y]].
    - rewrite !label_first. lra.
    - rewrite !label_second. cbn [negb]. lra.
    - rewrite !label_pair by lia. revert IH. compare_all; cbn [orb andb]; (lia || lra).
  Qed.

  Lemma pairs_silent j h : (j <= k)%nat -> In h (pairs j) -> label h (S (S (S j))) = false.
  Proof.
    intros Hj (a & i & -> & Hi)%in_pairs. rewrite label_pair by lia. compare_all; (easy || lia).
  Qed.

  Lemma pairs_positive j : (j <= k)%nat -> positive_weights prior (h0 :: pairs j).
  Proof.
    intros Hj h Hh. apply family_table. destruct Hh as [<- | Hh]; [now left | right].
    apply in_flat_map in Hh as (i & Hi%in_seq & Hh). apply in_flat_map. exists i.
    split; [apply in_seq; lia | easy].
  Qed.

  (* While h0 is left, the lighter side is the positive one. If it is heaviest at z alone, then a
     greedy tree asks z. *)
  Lemma forced z T V :
    positive_weights prior V -> In h0 V -> sum prior V <= 1 -> (2 <= length V)%nat ->
    (forall x, x <> z -> fired x V < fired z V) -> greedy prior T V ->
    exists no yes, T = Ask z no yes /\ greedy prior no (side z false V).
  Proof.
    intros HP Hh W Two Top G. destruct T as [g | x no yes].
    { simpl in G. rewrite G in Two. simpl in Two. lia. }
    destruct G as (_ & Best & Gno & _). destruct (Nat.eq_dec x z) as [-> | N]; [eauto |].
    specialize (Best z). specialize (Top x N).
    rewrite !(lighter_side_of_heavy_row prior V h0), !label_h0, !fired_side in Best
      by (rewrite ?prior_h0; easy || lra). lra.
  Qed.

  Lemma greedy_walks j : (j <= k)%nat -> forall T,
    greedy prior T (h0 :: pairs j) -> (j <= depth T h0)%nat.
  Proof.
    induction j as [| j IH]; intros Hj T G; [lia |].
    pose proof u_pos. pose proof u_total. pose proof (two_pow_pos j).
    assert (0 < 2 ^ j * u) by nra.
    apply (forced (S (S (S j)))) in G as (no & yes & -> & G).
    - rewrite depth_ask, label_h0. apply le_n_S, IH; [lia |].
      rewrite pairs_next, side_cons, label_h0, side_app in G.
      rewrite (side_all _ _ (pairs j)), (side_none _ _ (pair _)), app_nil_r in G; [easy | |].
      + intros h [<- | [<- | []]]; rewrite label_pair, Nat.eqb_refl; (easy || lia).
      + intros h. apply pairs_silent. lia.
    - now apply pairs_positive.
    - now left.
    - cbn [sum]. rewrite prior_h0, pairs_weight by easy.
      assert (2 ^ S j <= 2 ^ k) by (apply Rle_pow; [lra | lia]). nra.
    - simpl. lia.
    - intros x N. pose proof (fired_pairs j x ltac:(lia)) as F. unfold fired in *.
      rewrite pairs_next. cbn [sum]. rewrite !label_h0, !sum_app.
      rewrite (sum_zero (fun h => if label h (S (S (S j))) then _ else _) (pairs j))
        by (intros h Hh; now rewrite pairs_silent by (easy || lia)).
      cbn [pair sum]. rewrite !prior_pair, !label_pair, Nat.eqb_refl by lia.
      destruct x as [| [| y]]; rewrite ?label_first, ?label_second, ?label_pair by lia;
        revert F; compare_all; cbn [orb andb negb]; (lia || lra).
  Qed.

  Lemma greedy_cost T :
    greedy prior T (family_b n) -> INR n / 2 <= total_depth prior T (family_b n).
  Proof.
    intros G. pose proof (table_positive _ _ _ family_table) as HP.
    pose proof u_pos. pose proof (two_pow_pos k). assert (0 < 2 ^ k * u) by nra.
    set (z := S (S (S k))).
    assert (Fires : forall a, label (member a 0) z = true /\ label (member a (S k)) z = true).
    { intros a. unfold z. now rewrite !label_pair, !Nat.eqb_refl by lia. }
    apply (forced z) in G as (no & yes & -> & G);
      [| easy | now left | rewrite family_weight; lra | simpl; lia |].
    - rewrite total_depth_ask, family_weight.
      pose proof (total_depth_nonneg prior yes _ (side_positive prior z true _ HP)).
      replace (side z false (family_b n)) with (h0 :: pairs k) in *.
      + apply greedy_walks, le_INR in G; [| easy].
        pose proof (total_depth_member prior no _ h0 (pairs_positive k (le_n k))) as C.
        rewrite prior_h0 in C. specialize (C (or_introl eq_refl)).
        change (INR n) with (INR (S (S k))). rewrite !S_INR. lra.
      + rewrite family_parts, side_cons, label_h0, !side_app.
        rewrite (side_all _ _ (pairs k)), !side_none, app_nil_r; [easy | ..].
        1, 2: intros h [<- | [<- | []]]; apply Fires.
        intros h. now apply pairs_silent.
    - intros x N. pose proof (fired_pairs k x (le_n k)) as F. unfold fired, z in *.
      rewrite family_parts. cbn [sum]. rewrite !label_h0, !sum_app.
      rewrite (sum_zero (fun h => if label h (S (S (S k))) then _ else _) (pairs k))
        by (intros h Hh; now rewrite pairs_silent).
      cbn [pair sum]. rewrite !(proj1 (Fires _)), !(proj2 (Fires _)).
      rewrite !prior_star, !prior_pair by easy.
      destruct x as [| [| y]]; rewrite ?label_first, ?label_second, ?label_pair by lia;
        revert F; compare_all; cbn [orb andb negb]; (lia || lra).
  Qed.

  (* The good tree asks points 0 and 1, and then goes through the pairs, heaviest first. *)
  Fixpoint chain a j :=
    match j with O => Leaf h0 | S i => Ask (S (S j)) (chain a i) (Leaf (member a j)) end.

  Definition half a :=
    Ask (S (S (S k))) (chain a k) (Ask 2 (Leaf (member a (S k))) (Leaf (member a 0))).

  Definition good_tree := Ask 0 (Ask 1 (Leaf h0) (half false)) (half true).

  Lemma chain_finds a i j : (i < j <= k)%nat ->
    answer (chain a j) (member a (S i)) = member a (S i) /\
    (depth (chain a j) (member a (S i)) + i = j)%nat.
  Proof.
    induction j as [| j IH]; intros Hj; [lia |]. cbn [chain answer].
    rewrite depth_ask, label_pair, orb_false_r by lia.
    destruct (Nat.eqb_spec (S j) (S i)) as [[= ->] |]; [easy |].
    destruct IH; [lia |]. split; [easy | lia].
  Qed.

  Lemma good_tree_finds a i : (i < n)%nat ->
    answer good_tree (member a i) = member a i /\
    INR (depth good_tree (member a i)) =
    (if a then 1 else 2) + (if (i =? 0) || (i =? S k) then 2 else INR k + 2 - INR i).
  Proof.
    intros Hi.
    enough (answer (half a) (member a i) = member a i /\
            INR (depth (half a) (member a i)) =
            if (i =? 0) || (i =? S k) then 2 else INR k + 2 - INR i) as [E <-].
    { unfold good_tree. cbn [answer]. rewrite !depth_ask, label_first, label_second.
      destruct a; cbn [negb]; rewrite !S_INR; (split; [easy | lra]). }
    unfold half. cbn [answer]. rewrite !depth_ask, !label_pair, Nat.eqb_refl by easy.
    destruct i as [| i]; [split; [easy | simpl; lra] |]. rewrite (Nat.eqb_sym (S i) (S k)).
    destruct (Nat.eqb_spec (S k) (S i)) as [[= <-] |]; [split; [easy | simpl; lra] |].
    destruct (chain_finds a i k) as [E D]; [lia |]. split; [easy |]. cbn [Nat.eqb orb andb].
    apply (f_equal INR) in D. rewrite plus_INR in D. rewrite !S_INR. lra.
  Qed.

  Lemma good_tree_identifies : identifies good_tree (family_b n).
  Proof. intros h [-> | (a & i & -> & Hi)]%in_family; [easy | now apply good_tree_finds]. Qed.

  Lemma good_tree_cost : total_depth prior good_tree (family_b n) < 3.
  Proof.
    assert (Pairs : forall j, (j <= k)%nat -> total_depth prior good_tree (pairs j) =
              u * ((5 + 2 * INR k) * (2 ^ j - 1) - 2 * ((INR j - 2) * 2 ^ j + 2))).
    { unfold total_depth. induction j as [| j IH]; intros Hj; [cbn -[u]; lra |].
      rewrite pairs_next, sum_app, IH by lia. cbn [pair sum pow].
      rewrite !prior_pair, !(fun a H => proj2 (good_tree_finds a (S j) H)), !S_INR by lia.
      compare_all; cbn [orb]; (lia || lra). }
    unfold total_depth in *. rewrite family_parts. cbn [sum]. rewrite !sum_app, Pairs by easy.
    cbn [pair sum]. rewrite !(fun a i H => proj2 (good_tree_finds a i H)) by lia.
    rewrite !Nat.eqb_refl, orb_true_r, prior_h0, !prior_star, !prior_pair by easy.
    change (INR (depth good_tree h0)) with (1 + 1). cbn [orb].
    pose proof u_total. pose proof u_pos. pose proof (pos_INR k). nra.
  Qed.
End Family.

Lemma family_length n : length (family_b n) = (2 * n + 1)%nat.
Proof.
  transitivity (2 * length (seq 0 n) + 1)%nat; [| now rewrite seq_length].
  unfold family_b. induction (seq 0 n) as [| i l IH]; simpl in *; lia.
Qed.

Theorem gbs_proposition_4_proof : gbs_proposition_4.
Proof.
  intros [| [| k]] Hn H; try lia. exists (prior k). unfold H.
  split; [apply family_table |]. split; [apply family_length |]. split; [apply family_weight |].
  split; [apply prior_range |]. split; [apply prior_h0 |]. split; [apply prior_star |]. split.
  - exists (good_tree k). split; [apply good_tree_identifies |].
    rewrite mean_depth_total, family_weight. pose proof (good_tree_cost k). lra.
  - intros T G%greedy_cost. rewrite mean_depth_total, family_weight. lra.
Qed.

Theorem gbs_proposition_4_instance_proof : gbs_proposition_4_instance.
Proof.
  destruct (gbs_proposition_4_proof 8%nat)
    as (P & Tab & _ & _ & _ & _ & _ & (rival & E & Low) & High).
  - lia.
  - destruct (greedy_exists _ _ _ Tab) as [T G]. exists P, T, rival. repeat (split; [easy |]).
    specialize (High T G). simpl INR in High. lra.
Qed.

(* Of five rows, at most one is found by a single query, and it weighs at most 1/2. *)
Theorem gbs_proposition_4_control_refuted : ~ gbs_proposition_4_control.
Proof.
  intros C. destruct (C 2%nat (le_n 2)) as (P & Tab & L & W & Range & _ & _ & (T & E & Low) & _).
  rewrite mean_depth_total, W in Low. pose proof (table_positive _ _ _ Tab) as HP.
  destruct Tab as (_ & ND & _). revert L W Range E Low HP ND. generalize (family_b 2).
  intros V L W Range E Low HP ND. destruct T as [g | x no yes].
  { now destruct (identifies_leaf g V E ND) as [-> | ->]. }
  assert (Side : forall b : bool,
            let S := side x b V in let c := total_depth P (if b then yes else no) S in
            sum P S <= c \/ (length S < 2)%nat /\ sum P S <= c + 1 / 2).
  { intros b S c. pose proof (side_positive P x b V HP) as HS.
    destruct (le_lt_dec 2 (length S)) as [Two | One].
    - left. apply total_depth_pos; try easy; [now apply side_NoDup | now apply (identifies_side x)].
    - right. split; [easy |]. assert (0 <= c) by now apply total_depth_nonneg.
      assert (I : incl S V) by apply side_incl. clearbody c. clearbody S.
      destruct S as [| h [| g S]]; simpl in One |- *; [lra | | lia].
      destruct (Range h); [apply I; now left | lra]. }
  rewrite total_depth_ask in Low. rewrite (sum_sides P x V) in *. rewrite (length_sides x V) in L.
  destruct (Side true) as [| []], (Side false) as [| []]; (lra || lia).
Qed.
