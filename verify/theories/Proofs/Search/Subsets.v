(* Proposition 2 of Jamieson (2018): every tree for the d-subsets of m points has a mean depth of
   at least m/8. At most half of the subsets can end within m/4 queries. *)

From Coq Require Import List Arith Reals Lra Lia Bool Permutation.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Trees Spec.SearchExamples.
From Labelproof Require Import Proofs.Sums Proofs.Search.Sides Proofs.Search.Rows.
From Labelproof Require Import Proofs.Search.Small.
Import ListNotations.
Local Open Scope nat_scope.

Fixpoint subsets (m d : nat) : list row :=
  match m, d with
  | 0, 0 => [[]]
  | 0, S _ => []
  | S m', 0 => map (cons false) (subsets m' 0)
  | S m', S d' => map (cons true) (subsets m' d') ++ map (cons false) (subsets m' d)
  end.

Lemma in_map_cons (a b : bool) h (H : list row) : In (a :: h) (map (cons b) H) <-> a = b /\ In h H.
Proof.
  rewrite in_map_iff. split; [now intros (g & [= <- <-] & Hg) | intros [-> Hh]; now exists h].
Qed.

Lemma subsets_all m : forall d, all_subsets m d (subsets m d).
Proof.
  induction m as [| m IH]; intros d.
  - split; [destruct d; repeat constructor; easy |].
    intros [| a h]; destruct d; simpl; intuition easy.
  - assert (ND : forall b d, NoDup (map (cons b) (subsets m d))).
    { intros. apply NoDup_map_on; [apply IH | congruence]. }
    assert (Nil : forall (b : bool) H, ~ In [] (map (cons b) H)).
    { now intros b H (g & E & _)%in_map_iff. }
    split.
    + destruct d; [apply ND |]. apply NoDup_append; try apply ND.
      now intros h (g & <- & _)%in_map_iff [E _]%in_map_cons.
    + intros [| a h]; destruct d; cbn [subsets]; rewrite ?in_app_iff, ?in_map_cons.
      1, 2: split; [intuition auto; exfalso; eapply Nil; eassumption | easy].
      all: rewrite !(proj2 (IH _) h); destruct a; simpl; intuition (try discriminate; lia).
Qed.

Lemma subsets_length m : forall d, length (subsets m d) = binomial m d.
Proof.
  induction m as [| m IH]; intros [| d]; simpl; rewrite ?app_length, ?map_length, ?IH; try easy.
  now destruct m.
Qed.

Lemma positives_count h : length (filter (label h) (seq 0 (length h))) = count_occ bool_dec h true.
Proof.
  induction h as [| a h IH]; [easy |]. cbn [length seq]. rewrite <- seq_shift.
  assert (E : forall U, length (filter (label (a :: h)) (map S U)) = length (filter (label h) U)).
  { induction U as [| x U IHU]; [easy |]. cbn [map filter].
    change (label (a :: h) (S x)) with (label h x). destruct (label h x); simpl; congruence. }
  destruct a; simpl; now rewrite E, IH.
Qed.

Lemma positive_inside h x : label h x = true -> x < length h.
Proof.
  intros L. destruct (le_lt_dec (length h) x); [| easy].
  unfold label in L. now rewrite nth_overflow in L.
Qed.

(* No row is positive on d+1 points. *)
Lemma subsets_vc_at_most m d : vc_at_most (subsets m d) d.
Proof.
  intros U ND L Sh. destruct (Sh (fun _ => true)) as (h & [_ C]%subsets_all & Pos).
  rewrite <- positives_count in C.
  enough (length U <= length (filter (label h) (seq 0 (length h)))) by lia.
  apply NoDup_incl_length; [easy |]. intros x Hx%Pos. apply filter_In. split; [| easy].
  apply in_seq. apply positive_inside in Hx. lia.
Qed.

(* Any labels of the first d points extend to a subset: follow them with their opposites. *)
Lemma subsets_shatter m d : 2 * d <= m -> shatters (subsets m d) (seq 0 d).
Proof.
  intros Hm wanted. pose proof (row_by_length d wanted) as L.
  exists (row_by d wanted ++ map negb (row_by d wanted) ++ repeat false (m - 2 * d)). split.
  - apply subsets_all. rewrite !app_length, map_length, repeat_length. split; [lia |].
    rewrite !count_occ_app, count_occ_repeat_neq by easy. rewrite <- L at 3.
    generalize (row_by d wanted). induction r as [| [] h IH]; simpl; lia.
  - intros x [_ Hx]%in_seq. unfold label. rewrite app_nth1 by lia. now apply label_row_by.
Qed.

(* The number of paths of k answers of which at most j are positive. *)
Fixpoint paths (k j : nat) : nat :=
  match k, j with S k', S j' => paths k' j' + paths k' j | _, _ => 1 end.

Lemma paths_none k : paths k 0 = 1.
Proof. now destruct k. Qed.

Lemma paths_mono k j : paths k j <= paths (S k) j.
Proof. destruct j; [now rewrite !paths_none | simpl; lia]. Qed.

Lemma paths_pos k : forall j, 1 <= paths k j.
Proof. induction k as [| k IH]; intros j; [easy |]. eapply Nat.le_trans, paths_mono. apply IH. Qed.

Lemma fewer_positives h x U :
  In x U -> label h x = true ->
  length (filter (label h) (remove Nat.eq_dec x U)) < length (filter (label h) U).
Proof.
  intros Hx L.
  replace (filter (label h) (remove _ x U)) with (remove Nat.eq_dec x (filter (label h) U)).
  - now apply remove_length_lt, filter_In.
  - clear Hx. induction U as [| y U IH]; [easy |]. simpl.
    destruct (label h y) eqn:E; simpl; destruct (Nat.eq_dec x y); simpl; rewrite ?E; congruence.
Qed.

(* Let the rows of V agree outside the points U, and have at most j positives in U. Then a tree
   identifies at most [paths k j] of them within k queries. *)
Lemma early_rows T : forall V U k j,
  NoDup V -> identifies T V -> (forall h, In h V -> depth T h <= k) ->
  (forall h, In h V -> length (filter (label h) U) <= j) ->
  (forall x, In x U \/ exists b, forall h, In h V -> label h x = b) -> length V <= paths k j.
Proof.
  induction T as [g | x no IHno yes IHyes]; intros V U k j ND E Deep Few Agree.
  { pose proof (paths_pos k j). destruct (identifies_leaf g V E ND) as [-> | ->]; simpl; lia. }
  destruct k as [| k].
  { destruct V as [| h V]; [simpl; lia |]. specialize (Deep h (or_introl eq_refl)).
    rewrite depth_ask in Deep. lia. }
  assert (Side : forall b U' j',
    (forall h, In h (side x b V) -> length (filter (label h) U') <= j') ->
    (forall y, In y U -> y <> x -> In y U') -> length (side x b V) <= paths k j').
  { intros b U' j' Few' Sub. pose proof (identifies_side _ _ _ _ b E) as Eb.
    assert (Deep' : forall h, In h (side x b V) -> depth (if b then yes else no) h <= k).
    { intros h [Hh%Deep L]%in_side. rewrite depth_ask, L in Hh. destruct b; lia. }
    assert (forall y, In y U' \/ exists c, forall h, In h (side x b V) -> label h y = c).
    { intros y. destruct (Nat.eq_dec y x) as [-> | N].
      - right. exists b. now intros h Hh%in_side.
      - destruct (Agree y) as [| [c Hc]]; [auto |]. right. exists c. intros h Hh%side_incl. auto. }
    destruct b; [apply (IHyes _ U') | apply (IHno _ U')]; auto using side_NoDup. }
  assert (Same : forall b, length (side x b V) <= paths k j).
  { intros b. apply (Side b U); [intros h Hh%side_incl |]; auto. }
  destruct (Agree x) as [Hx | [b Hb]].
  2: { rewrite <- (side_all x b V Hb). eapply Nat.le_trans; [apply Same | apply paths_mono]. }
  assert (Less : forall h, In h (side x true V) ->
                 length (filter (label h) (remove Nat.eq_dec x U)) < j).
  { intros h [Hh%Few L]%in_side. pose proof (fewer_positives h x U Hx L). lia. }
  rewrite (length_sides x V). specialize (Same false). destruct j as [| j].
  - destruct (side x true V) as [| h W]; [now rewrite paths_none in * |].
    specialize (Less h (or_introl eq_refl)). lia.
  - simpl. apply Nat.add_le_mono; [| easy]. apply (Side true (remove Nat.eq_dec x U)).
    + intros h Hh%Less. lia.
    + intros. now apply in_in_remove.
Qed.

Lemma binomial_one m : binomial m 1 = m.
Proof. induction m as [| m IH]; [easy |]. simpl. rewrite IH. now destruct m. Qed.

Lemma binomial_pos m : forall d, d <= m -> 1 <= binomial m d.
Proof. induction m as [| m IH]; intros [| d] L; simpl; try lia. specialize (IH d). lia. Qed.

Lemma paths_one k : paths k 1 = k + 1.
Proof. induction k as [| k IH]; [easy |]. simpl. now rewrite paths_none, IH. Qed.

Lemma paths_half k : forall m d, 1 <= d -> d + k < m -> 4 * k <= m -> 2 * paths k d <= binomial m d.
Proof.
  induction k as [| k IH]; intros [| m] [| d] Hd Room Hk; try lia.
  - pose proof (binomial_pos m d). pose proof (binomial_pos m (S d)). simpl. lia.
  - destruct d as [| d]; [rewrite paths_one, binomial_one; lia |].
    pose proof (IH m (S d)). pose proof (IH m (S (S d))). cbn [paths binomial]. lia.
Qed.

Lemma subsets_early T m d k :
  identifies T (subsets m d) ->
  length (filter (fun h => depth T h <=? k) (subsets m d)) <= paths k d.
Proof.
  intros E. apply (early_rows T _ (seq 0 m)).
  - apply NoDup_filter, subsets_all.
  - intros h [Hh _]%filter_In. auto.
  - now intros h [_ L%Nat.leb_le]%filter_In.
  - intros h [[<- <-]%subsets_all _]%filter_In. now rewrite positives_count.
  - intros x. destruct (le_lt_dec m x); [right | left; apply in_seq; lia].
    exists false. intros h [[L _]%subsets_all _]%filter_In. apply nth_overflow. lia.
Qed.

(* Markov's inequality: each row that is not early costs more than k. *)
Lemma late_rows T k V :
  (INR (S k) * (INR (length V) - INR (length (filter (fun h => depth T h <=? k) V)))
   <= total_depth equal_weights T V)%R.
Proof.
  rewrite <- !equal_weights_sum, sum_filter, <- sum_minus, <- sum_scale. apply sum_le.
  intros h _. unfold equal_weights. pose proof (pos_INR (depth T h)).
  destruct (Nat.leb_spec (depth T h) k) as [| L]; [| apply le_INR in L]; lra.
Qed.

Theorem gbs_proposition_2_proof : gbs_proposition_2.
Proof.
  intros d m Hd Hm. exists (subsets m d). split; [apply subsets_all |].
  assert (Tab : weighted_table m equal_weights (subsets m d)).
  { apply equal_weights_table; [| apply subsets_all | now intros h Hh%subsets_all].
    rewrite <- length_zero_iff_nil, subsets_length. pose proof (binomial_pos m d). lia. }
  split; [easy |]. split.
  { split; [| apply subsets_vc_at_most].
    exists (seq 0 d). auto using seq_NoDup, seq_length, subsets_shatter. }
  intros T E. assert (exists k, 4 * k <= m <= 4 * S k) as (k & Lo & Hi).
  { exists (m / 4). pose proof (Nat.div_mod m 4). pose proof (Nat.mod_upper_bound m 4). lia. }
  pose proof (late_rows T k (subsets m d)) as Late. pose proof (subsets_early T m d k E) as Early.
  set (early := length (filter _ _)) in *.
  assert (Half : 2 * early <= length (subsets m d)).
  { rewrite subsets_length. pose proof (paths_half k m d). lia. }
  apply le_INR in Half, Hi. rewrite mult_INR in Half, Hi. pose proof (pos_INR (S k)).
  set (late := INR (S k)) in *. simpl INR in Half, Hi. pose proof (table_weight _ _ _ Tab) as W.
  rewrite mean_depth_total. apply Rle_ge, le_div; [easy |]. rewrite equal_weights_sum in *. nra.
Qed.

Definition pairs_tree : tree :=
  Ask 0
    (Ask 1 (Leaf [false; false; true; true])
           (Ask 2 (Leaf [false; true; false; true]) (Leaf [false; true; true; false])))
    (Ask 1 (Ask 2 (Leaf [true; false; false; true]) (Leaf [true; false; true; false]))
           (Leaf [true; true; false; false])).

Lemma pairs_tree_cost H :
  all_subsets 4 2 H -> identifies pairs_tree H /\ mean_depth equal_weights pairs_tree H = (8 / 3)%R.
Proof.
  intros [ND All]. assert (Perm : Permutation H (subsets 4 2)).
  { destruct (subsets_all 4 2) as [ND' All']. apply NoDup_Permutation; try easy.
    intros h. now rewrite All, All'. }
  split.
  - intros h Hh%(Permutation_in _ Perm). now each_member Hh.
  - unfold mean_depth, weighted_mean. rewrite !(sum_permutation _ _ _ Perm). numbers. lra.
Qed.

Theorem gbs_proposition_2_instance_proof : gbs_proposition_2_instance.
Proof. exists (subsets 4 2), pairs_tree. split; [| apply pairs_tree_cost]; apply subsets_all. Qed.

Theorem gbs_proposition_2_control_refuted : ~ gbs_proposition_2_control.
Proof.
  intros C. destruct (C 2 4) as (H & [E Cost]%pairs_tree_cost & _ & _ & B); try lia.
  specialize (B _ E). simpl INR in B. lra.
Qed.
