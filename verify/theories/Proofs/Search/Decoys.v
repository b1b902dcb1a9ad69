(* The table of Proposition 3, and what the two kinds of tree cost on it.

   Its rows are the cells 0, ..., n-1. The first [core] cells lie in K+1 columns, and the others in
   one more. A good tree finds the column and then halves it, with the tests "is it in column j, and
   below cell b?". The decoys ask "is it in this block?", where a block of level 0 has one cell of
   each column, and a block of level h+1 is K blocks of level h. A decoy rules out 1/K of the cells,
   and a column's test only 1/(K+1). So the greedy rule goes through the blocks, level by level. *)

From Coq Require Import List Arith Reals Lra Lia Bool Psatz.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.SearchExamples Proofs.Sums.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Rows Proofs.Search.Thresholds.
Import ListNotations.
Local Open Scope nat_scope.

Lemma div_between a b c : 0 < b -> a / b = c <-> c * b <= a < S c * b.
Proof.
  intros Hb. pose proof (Nat.div_mod a b). pose proof (Nat.mod_upper_bound a b). split; nia.
Qed.

Lemma few_values (f : nat -> nat) lo len I :
  NoDup I -> (forall i j, In i I -> In j I -> f i = f j -> i = j) ->
  (forall i, In i I -> lo <= f i < lo + len) -> length I <= len.
Proof.
  intros ND Inj Range. rewrite <- (map_length f), <- (seq_length len lo).
  apply NoDup_incl_length; [now apply NoDup_map_on |].
  intros y (i & <- & Hi)%in_map_iff. apply in_seq. auto.
Qed.

Lemma filter_lengths (test : nat -> bool) I :
  length I = length (filter test I) + length (filter (fun i => negb (test i)) I).
Proof. induction I as [| i I IH]; simpl; [| destruct (test i); simpl]; lia. Qed.

Section Table.
  Variables (K levels core n : nat).
  Hypotheses (K_two : 2 <= K) (core_fits : core <= n).

  Definition size h := S K * K ^ h.
  Definition block h i := i / size h.
  Definition column i := if i <? core then i mod S K else S K.

  Definition in_column j b i := (column i =? j) && (i <? b).
  Definition in_block h c i := (i <? core) && (block h i =? c).

  Definition tests : list (nat -> bool) :=
    flat_map (fun j => map (in_column j) (seq 0 (S n))) (seq 0 (K + 2)) ++
    flat_map (fun h => map (in_block h) (seq 0 (S n))) (seq 0 (S levels)).

  Definition cell i : row := map (fun test => test i) tests.

  Lemma size_pos h : 0 < size h.
  Proof. clear - K_two. unfold size. pose proof (Nat.pow_nonzero K h). nia. Qed.

  Lemma size_next h : size (S h) = size h * K.
  Proof. unfold size. simpl Nat.pow. ring. Qed.

  Lemma block_between h i c : block h i = c <-> c * size h <= i < S c * size h.
  Proof. apply div_between, size_pos. Qed.

  Lemma block_next h i : block (S h) i = block h i / K.
  Proof. pose proof (size_pos h). unfold block. rewrite size_next, Nat.div_div; lia. Qed.

  Lemma column_bound i : column i < K + 2.
  Proof. unfold column. pose proof (Nat.mod_upper_bound i (S K)). compare_all; lia. Qed.

  Lemma label_cell i x : label (cell i) x = nth x tests (fun _ => false) i.
  Proof. apply (map_nth (fun test => test i) tests (fun _ => false)). Qed.

  Lemma test_point test : In test tests -> exists x, forall i, label (cell i) x = test i.
  Proof.
    intros (x & _ & E)%(In_nth _ _ (fun _ => false)). exists x. intros i. now rewrite label_cell, E.
  Qed.

  Lemma column_point j b :
    j < K + 2 -> b <= n -> exists x, forall i, label (cell i) x = in_column j b i.
  Proof.
    intros. apply test_point, in_or_app. left. apply in_flat_map. exists j.
    split; [| apply in_map]; apply in_seq; lia.
  Qed.

  Lemma block_point h c :
    h <= levels -> c <= n -> exists x, forall i, label (cell i) x = in_block h c i.
  Proof.
    intros. apply test_point, in_or_app. right. apply in_flat_map. exists h.
    split; [| apply in_map]; apply in_seq; lia.
  Qed.

  Lemma point_kinds x :
    (exists j b, forall i, label (cell i) x = in_column j b i) \/
    (exists h c, forall i, label (cell i) x = in_block h c i).
  Proof.
    destruct (nth_in_or_default x tests (fun _ => false)) as [[Hx | Hx]%in_app_or | E].
    1, 2: apply in_flat_map in Hx as (j & _ & (b & E & _)%in_map_iff).
    - left. exists j, b. intros. now rewrite label_cell, <- E.
    - right. exists j, b. intros. now rewrite label_cell, <- E.
    - left. exists 0, 0. intros. rewrite label_cell, E. symmetry. apply andb_false_r.
  Qed.

  Lemma cells_table : 0 < n -> weighted_table (length tests) equal_weights (map cell (seq 0 n)).
  Proof.
    intros Hn. apply equal_weights_table.
    - now rewrite <- length_zero_iff_nil, map_length, seq_length; lia.
    - apply NoDup_map_on; [apply seq_NoDup |].
      assert (Later : forall i j, i < n -> cell i = cell j -> j <= i).
      { intros i j Hi E. destruct (column_point (column i) (S i) (column_bound i) Hi) as [x L].
        generalize (L j). rewrite <- E, L. unfold in_column. compare_all; (easy || lia). }
      intros i j [_ Hi]%in_seq [_ Hj]%in_seq E. apply Nat.le_antisymm; auto.
    - intros h (i & <- & _)%in_map_iff. apply map_length.
  Qed.

  (* Some tree finds each of the wanted cells within d queries. *)
  Definition findable (wanted : nat -> Prop) d :=
    exists T, forall i, i < n -> wanted i -> answer T (cell i) = cell i /\ depth T (cell i) <= d.

  Lemma halving j d :
    j < K + 2 -> forall lo, findable (fun i => column i = j /\ lo <= i < lo + 2 ^ d) d.
  Proof.
    intros Hj. induction d as [| d IH]; intros lo.
    - exists (Leaf (cell lo)). simpl. intros i _ Hi. now replace i with lo by lia.
    - destruct (IH lo) as [yes Yes], (IH (lo + 2 ^ d)) as [no No].
      destruct (column_point j (min n (lo + 2 ^ d)) Hj) as [x L]; [lia |].
      exists (Ask x no yes). intros i Hn Hi. cbn [answer Nat.pow] in *.
      rewrite depth_ask, L, <- Nat.succ_le_mono. unfold in_column.
      compare_all; try lia; [apply Yes | apply No]; lia.
  Qed.

  Lemma scanning d j : n <= 2 ^ d -> j <= K + 2 -> findable (fun i => column i < j) (j + d).
  Proof.
    intros Hd. induction j as [| j IH]; intros Hj; [exists (Leaf []); lia |].
    destruct IH as [no No]; [lia |]. destruct (halving j d Hj 0) as [yes Yes].
    destruct (column_point j n Hj (le_n n)) as [x L].
    exists (Ask x no yes). intros i Hn Hi. cbn [answer]. rewrite depth_ask, L. unfold in_column.
    compare_all; try lia; cbn [andb]; [destruct (Yes i) | destruct (No i)];
      try split; (easy || lia).
  Qed.

  Lemma cells_findable d : n <= 2 ^ d ->
    exists T, identifies T (map cell (seq 0 n)) /\
    forall h, In h (map cell (seq 0 n)) -> depth T h <= K + 2 + d.
  Proof.
    intros Hd. destruct (scanning d (K + 2) Hd (le_n _)) as [T Finds]. exists T.
    split; intros h (i & <- & [_ Hi]%in_seq)%in_map_iff; apply Finds; auto using column_bound.
  Qed.

  Definition part x b I := filter (fun i => eqb (label (cell i) x) b) I.

  Lemma side_cells x b I : side x b (map cell I) = map cell (part x b I).
  Proof.
    induction I as [| i I IH]; [easy |]. cbn [map part filter]. rewrite side_cons, IH.
    now destruct (eqb _ _).
  Qed.

  Lemma in_part x b I i : In i (part x b I) <-> In i I /\ label (cell i) x = b.
  Proof. unfold part. now rewrite filter_In, eqb_true_iff. Qed.

  (* Of the core, the cells I hold exactly the blocks D of level h, which lie in one block p of the
     next level. They may hold any other cells. *)
  Definition holds I h p D :=
    NoDup I /\ NoDup D /\ h <= levels /\ (forall c, In c D -> c / K = p) /\
    forall i, In (block h i) D <-> In i I /\ i < core.

  Lemma holds_part I h p D x b D' :
    holds I h p D -> NoDup D' ->
    (forall i, In (block h i) D' <-> In (block h i) D /\ label (cell i) x = b) ->
    holds (part x b I) h p D'.
  Proof.
    intros (NI & _ & Hh & Parent & Cells) ND Same. split; [now apply NoDup_filter |].
    do 2 (split; [easy |]). split.
    - intros c Hc. pose proof (size_pos h).
      assert (E : block h (c * size h) = c) by (apply block_between; lia).
      rewrite <- E in *. now apply Parent, Same.
    - intros i. rewrite Same, in_part, Cells. tauto.
  Qed.

  Lemma blocks_weigh h D : NoDup D -> forall I,
    (forall i, In (block h i) D -> In i I) -> length D * size h <= length I.
  Proof.
    induction 1 as [| c D New _ IH]; intros I All; [simpl; lia |].
    rewrite (filter_lengths (fun i => block h i =? c) I). apply Nat.add_le_mono.
    - rewrite <- (seq_length (size h) (c * size h)) at 1.
      apply NoDup_incl_length; [apply seq_NoDup |]. intros i Hi%in_seq.
      assert (E : block h i = c) by (apply block_between; lia).
      apply filter_In. split; [apply All; now left | now apply Nat.eqb_eq].
    - apply IH. intros i Hi. apply filter_In. split; [apply All; now right |].
      compare_all; [congruence | easy].
  Qed.

  Lemma holds_weight I h p D : holds I h p D -> length D * size h <= length I.
  Proof. intros (_ & ND & _ & _ & Cells). apply blocks_weigh; [easy |]. now intros i Hi%Cells. Qed.

  Lemma holds_children I h p c : holds I (S h) p [c] -> holds I h c (seq (c * K) K).
  Proof.
    intros (NI & _ & Hh & _ & Cells).
    assert (Child : forall a, In a (seq (c * K) K) <-> a / K = c).
    { intros a. rewrite in_seq, div_between; lia. }
    split; [easy |]. split; [apply seq_NoDup |]. split; [lia |]. split; [apply Child |].
    intros i. rewrite Child, <- Cells, block_next. simpl. intuition lia.
  Qed.

  (* The decoy of block c parts it from the others. *)
  Lemma holds_decoy I h p D c x :
    holds I h p D -> In c D -> (forall i, label (cell i) x = in_block h c i) ->
    exists rest, length D = S (length rest) /\
    holds (part x true I) h p [c] /\ holds (part x false I) h p rest.
  Proof.
    intros Hold (l & r & ->)%in_split L. exists (l ++ r).
    split; [rewrite !app_length; simpl; lia |].
    pose proof Hold as (_ & [ND New]%NoDup_remove & _ & _ & Cells).
    split; (apply (holds_part _ _ _ _ _ _ _ Hold); [easy || now repeat constructor |]);
      intros i; rewrite L; specialize (Cells i); unfold in_block; rewrite !in_app_iff in *;
      simpl in Cells |- *; compare_all; simpl; intuition (subst; easy || lia || tauto).
  Qed.

  (* A test that is positive on as many cells as a block has is the decoy of one of the blocks, or
     gives them all the same label. *)
  Lemma large_tests I h p D x :
    holds I h p D -> D <> [] -> size h <= length (part x true I) ->
    (exists c, In c D /\ forall i, label (cell i) x = in_block h c i) \/
    (exists b, forall i, In (block h i) D -> label (cell i) x = b).
  Proof.
    intros (NI & _ & _ & Parent & Cells) N Large.
    assert (NP : NoDup (part x true I)) by now apply NoDup_filter.
    assert (Up : forall i, In (block h i) D -> block (S h) i = p).
    { intros i Hi. rewrite block_next. auto. }
    destruct (point_kinds x) as [(j & b & L) | (g & c & L)].
    - destruct (Nat.eq_dec j (S K)) as [-> | Inner].
      + right. exists false. intros i [_ Hi]%Cells. rewrite L. unfold in_column, column.
        pose proof (Nat.mod_upper_bound i (S K)). destruct (Nat.ltb_spec i core); [| lia].
        compare_all; (easy || lia).
      + assert (Fired : forall i, In i (part x true I) -> block (S h) i = p /\ i mod S K = j).
        { intros i [Hi E]%in_part. rewrite L in E. apply andb_prop in E as [E%Nat.eqb_eq _].
          unfold column in E. destruct (Nat.ltb_spec i core); [| congruence].
          split; [now apply Up, Cells | easy]. }
        enough (length (part x true I) <= K ^ S h).
        { pose proof (size_pos h). unfold size in *. simpl Nat.pow in *. nia. }
        apply (few_values (fun i => i / S K) (p * K ^ S h)); [easy | |].
        * intros i i' [_ E]%Fired [_ E']%Fired Q.
          rewrite (Nat.div_mod i (S K)), (Nat.div_mod i' (S K)); congruence.
        * intros i [B _]%Fired. pose proof (Nat.pow_nonzero K (S h)). unfold block, size in B.
          rewrite <- Nat.div_div in B by lia. apply div_between in B; lia.
    - destruct (lt_eq_lt_dec g h) as [[Lower | ->] | Higher].
      + enough (length (part x true I) <= size g).
        { pose proof (Nat.pow_lt_mono_r K g h K_two Lower). unfold size in *. nia. }
        apply (few_values (fun i => i) (c * size g)); try easy. intros i [_ E]%in_part.
        rewrite L in E. apply andb_prop in E as [_ E%Nat.eqb_eq%block_between]. lia.
      + destruct (in_dec Nat.eq_dec c D); [eauto |]. right. exists false. intros i Hi.
        rewrite L. unfold in_block. compare_all; (easy || congruence).
      + assert (exists a, forall i, In (block h i) D -> block g i = a) as [a Same].
        { clear L. induction Higher as [| g _ [a IH]]; [eauto |].
          exists (a / K). intros i Hi. now rewrite block_next, IH. }
        right. exists (a =? c). intros i Hi. rewrite L. unfold in_block. rewrite Same by easy.
        apply Cells in Hi as [_ Hi%Nat.ltb_lt]. now rewrite Hi.
  Qed.

  Definition cells_cost T I := list_sum (map (fun i => depth T (cell i)) I).

  Lemma cells_cost_ask x no yes I :
    cells_cost (Ask x no yes) I =
    length I + cells_cost yes (part x true I) + cells_cost no (part x false I).
  Proof.
    unfold cells_cost, list_sum, part. induction I as [| i I IH]; [easy |].
    cbn [map filter fold_right length]. rewrite IH, depth_ask.
    destruct (label (cell i) x); cbn [eqb map fold_right]; lia.
  Qed.

  Lemma cells_cost_total T I : total_depth equal_weights T (map cell I) = INR (cells_cost T I).
  Proof.
    unfold total_depth, cells_cost, list_sum, equal_weights. induction I as [| i I IH]; [easy |].
    cbn [map sum fold_right]. rewrite IH, plus_INR. lra.
  Qed.

  (* Finding one of d blocks takes (d-1)/2 queries on average, and each level below (K-1)/2. *)
  Definition slow T I h d := d * size h * (d - 1 + h * (K - 1)) <= 2 * cells_cost T I.

  Lemma slow_from_two T I :
    (forall h p D, holds I h p D -> 2 <= length D -> slow T I h (length D)) ->
    forall h p D, holds I h p D -> slow T I h (length D).
  Proof.
    intros Two h p [| c [| c' D]] Hold; [apply Nat.le_0_l | | apply (Two _ _ _ Hold); simpl; lia].
    unfold slow in *. destruct h as [| h]; [simpl; lia |].
    apply holds_children, Two in Hold; rewrite seq_length in *; [| easy].
    rewrite size_next. cbn [length]. generalize dependent (K - 1). intros. lia.
  Qed.

  Lemma greedy_slow T : forall I,
    greedy equal_weights T (map cell I) -> forall h p D, holds I h p D -> slow T I h (length D).
  Proof.
    induction T as [g | x no IHno yes IHyes]; intros I G; apply slow_from_two;
      intros h p D Hold Two; pose proof (holds_weight _ _ _ _ Hold) as W; pose proof (size_pos h).
    { apply (f_equal (@length _)) in G. rewrite map_length in G. simpl in G. nia. }
    destruct G as (_ & Best & Gno & Gyes). rewrite side_cells in Gno, Gyes.
    specialize (IHno _ Gno h p). specialize (IHyes _ Gyes h p).
    assert (Large : size h <= length (part x true I)).
    { destruct D as [| c D]; [easy |]. pose proof Hold as (_ & _ & Hh & _ & Cells).
      assert (Hc : c * size h < core) by (apply Cells; left; symmetry; apply block_between; lia).
      destruct (block_point h c Hh) as [z L]; [nia |].
      destruct (holds_decoy _ _ _ _ c z Hold (or_introl eq_refl) L)
        as (rest & E & Yes%holds_weight & No%holds_weight).
      specialize (Best z). rewrite !lighter_count, !side_cells, !map_length in Best.
      apply INR_le in Best. cbn [length] in *.
      assert (size h <= length rest * size h) by nia. lia. }
    unfold slow in *. rewrite cells_cost_ask. set (below := h * (K - 1)) in *. clearbody below.
    destruct (large_tests I h p D x Hold) as [(c & Hc & L) | [b Same]]; [now intros -> | easy | |].
    - destruct (holds_decoy _ _ _ _ c x Hold Hc L) as (rest & E & Yes%IHyes & No%IHno).
      rewrite E in *. cbn [length] in Yes. destruct (length rest) as [| d]; [lia |].
      cbn [Nat.sub] in *. rewrite Nat.sub_0_r in *. lia.
    - assert (Kept : holds (part x b I) h p D).
      { apply (holds_part _ _ _ _ _ _ _ Hold); [apply Hold |]. intros i.
        intuition (auto with datatypes arith). }
      destruct b; [apply IHyes in Kept | apply IHno in Kept]; lia.
  Qed.

  (* When the core is q <= K blocks of the top level, greedy trees pay (K-1)/2 a level on it. *)
  Lemma greedy_on_cells q T :
    core = q * size levels -> q <= K -> greedy equal_weights T (map cell (seq 0 n)) ->
    core * (levels * (K - 1)) <= 2 * cells_cost T (seq 0 n).
  Proof.
    intros Core Hq G. eapply Nat.le_trans; [| apply (greedy_slow T _ G levels 0 (seq 0 q))].
    - rewrite seq_length, <- Core. apply Nat.mul_le_mono_l. lia.
    - do 2 (split; [apply seq_NoDup |]). split; [easy |]. split.
      + intros c Hc%in_seq. apply Nat.div_small. lia.
      + intros i. rewrite !in_seq. pose proof (proj1 (block_between levels i _) eq_refl). nia.
  Qed.
End Table.
