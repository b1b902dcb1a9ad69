(* The two sides of a query, and what a tree does on each. *)

From Coq Require Import List Arith Reals Lra Lia Bool.
From Labelproof Require Import Spec.Basics Spec.Trees Proofs.Sums.
Import ListNotations.
Local Open Scope R_scope.

Definition positive_weights (P : row -> R) (V : list row) := forall h, In h V -> 0 < P h.

(* The mean depth before it is divided by the weight of V. It adds up over the two sides. *)
Definition total_depth (P : row -> R) T V := sum (fun h => P h * INR (depth T h)) V.

Lemma in_side h x b V : In h (side x b V) <-> In h V /\ label h x = b.
Proof. unfold side. now rewrite filter_In, eqb_true_iff. Qed.

Lemma side_incl x b V : incl (side x b V) V.
Proof. intros h Hh. now apply in_side in Hh. Qed.

Lemma side_mono x b V W : incl V W -> incl (side x b V) (side x b W).
Proof. intros I h. rewrite !in_side. intros []; auto. Qed.

Lemma side_NoDup x b V : NoDup V -> NoDup (side x b V).
Proof. apply NoDup_filter. Qed.

Lemma side_positive P x b V : positive_weights P V -> positive_weights P (side x b V).
Proof. intros HP h Hh. now apply HP, (side_incl x b). Qed.

Lemma side_cons x b h V :
  side x b (h :: V) = if eqb (label h x) b then h :: side x b V else side x b V.
Proof. reflexivity. Qed.

Lemma side_app x b V W : side x b (V ++ W) = side x b V ++ side x b W.
Proof. apply filter_app. Qed.

Lemma side_all x b V : (forall h, In h V -> label h x = b) -> side x b V = V.
Proof.
  induction V as [| h V IH]; intros E; [easy |].
  rewrite side_cons, E, eqb_reflx, IH; auto with datatypes.
Qed.

Lemma side_none x b V : (forall h, In h V -> label h x = negb b) -> side x b V = [].
Proof.
  induction V as [| h V IH]; intros E; [easy |].
  rewrite side_cons, E, eqb_negb1, IH; auto with datatypes.
Qed.

Lemma side_other x b V : side x b V = [] -> side x (negb b) V = V.
Proof.
  intros E. apply side_all. intros h Hh.
  assert (Hs : In h (side x (label h x) V)) by now apply in_side.
  destruct (label h x), b; try easy; now rewrite E in Hs.
Qed.

Lemma side_comm x b z e V : side x b (side z e V) = side z e (side x b V).
Proof.
  induction V as [| h V IH]; [easy |]. rewrite !side_cons.
  destruct (eqb (label h z) e) eqn:Z, (eqb (label h x) b) eqn:X;
    now rewrite ?side_cons, ?Z, ?X, ?IH.
Qed.

Lemma sum_sides (f : row -> R) x V : sum f V = sum f (side x true V) + sum f (side x false V).
Proof. induction V as [| h V IH]; simpl; [| destruct (label h x); simpl]; lra. Qed.

Lemma length_sides x V : length V = (length (side x true V) + length (side x false V))%nat.
Proof. induction V as [| h V IH]; simpl; [| destruct (label h x); simpl]; lia. Qed.

Lemma weight_nonneg P V : positive_weights P V -> 0 <= sum P V.
Proof. intros HP. apply sum_nonneg. intros. now apply Rlt_le, HP. Qed.

Lemma side_nonneg P x b V : positive_weights P V -> 0 <= sum P (side x b V).
Proof. intros. now apply weight_nonneg, side_positive. Qed.

Lemma weight_member_le P V h : positive_weights P V -> In h V -> P h <= sum P V.
Proof. intros HP. apply sum_term_le. intros. now apply Rlt_le, HP. Qed.

Lemma weight_pos P V h : positive_weights P V -> In h V -> 0 < sum P V.
Proof. intros HP Hh. pose proof (weight_member_le P V h HP Hh). specialize (HP h Hh). lra. Qed.

Lemma weight_incl P V W : positive_weights P W -> NoDup V -> incl V W -> sum P V <= sum P W.
Proof. intros HP ND I. apply sum_incl; auto. intros. now apply Rlt_le, HP. Qed.

Lemma table_positive m P V : weighted_table m P V -> positive_weights P V.
Proof. intros (_ & _ & T) h Hh. now apply T. Qed.

Lemma table_weight m P V : weighted_table m P V -> 0 < sum P V.
Proof. intros T. apply sum_pos; [apply T | apply (table_positive _ _ _ T)]. Qed.

Lemma table_side m P V x b :
  weighted_table m P V -> side x b V <> [] -> weighted_table m P (side x b V).
Proof.
  intros (_ & ND & T) N. split; [easy |]. split; [now apply side_NoDup |].
  intros h Hh. now apply T, (side_incl x b).
Qed.

Lemma side_outside m P V x : weighted_table m P V -> (m <= x)%nat -> side x true V = [].
Proof.
  intros (_ & _ & T) Hx. apply side_none. intros h Hh. apply nth_overflow.
  destruct (T h Hh). lia.
Qed.

Lemma depth_ask x no yes h :
  depth (Ask x no yes) h = S (if label h x then depth yes h else depth no h).
Proof. unfold depth. simpl. now destruct (label h x). Qed.

Lemma total_depth_leaf P h V : total_depth P (Leaf h) V = 0.
Proof. apply sum_zero. intros. simpl. lra. Qed.

Lemma total_depth_ask P x no yes V :
  total_depth P (Ask x no yes) V =
  sum P V + total_depth P yes (side x true V) + total_depth P no (side x false V).
Proof.
  unfold total_depth. induction V as [| h V IH]; [simpl; lra |].
  rewrite !side_cons. cbn [sum]. rewrite IH, depth_ask, S_INR.
  destruct (label h x); cbn [eqb sum]; lra.
Qed.

Lemma weighted_depth_nonneg P T V h : positive_weights P V -> In h V -> 0 <= P h * INR (depth T h).
Proof. intros HP Hh. apply Rmult_le_pos; [now apply Rlt_le, HP | apply pos_INR]. Qed.

Lemma total_depth_nonneg P T V : positive_weights P V -> 0 <= total_depth P T V.
Proof. intros HP. apply sum_nonneg. intros h. now apply weighted_depth_nonneg. Qed.

Lemma total_depth_member P T V h :
  positive_weights P V -> In h V -> P h * INR (depth T h) <= total_depth P T V.
Proof.
  intros HP. apply (sum_term_le (fun h => P h * INR (depth T h))).
  intros g. now apply weighted_depth_nonneg.
Qed.

Lemma mean_depth_total P T V : mean_depth P T V = total_depth P T V / sum P V.
Proof. reflexivity. Qed.

Lemma identifies_incl T V W : incl V W -> identifies T W -> identifies T V.
Proof. intros I E h Hh. auto. Qed.

Lemma identifies_side x no yes V b :
  identifies (Ask x no yes) V -> identifies (if b : bool then yes else no) (side x b V).
Proof.
  intros E h [Hh L]%in_side. specialize (E h Hh). simpl in E. rewrite L in E. now destruct b.
Qed.

Lemma identifies_leaf g V : identifies (Leaf g) V -> NoDup V -> V = [] \/ V = [g].
Proof.
  intros E ND. destruct V as [| h [| k V]]; auto.
  - right. rewrite <- (E h); simpl; auto.
  - exfalso. inversion ND as [| ? ? N _]. apply N. left.
    rewrite <- (E h), <- (E k); simpl; auto.
Qed.

(* Two rows that agree on all that is asked of one of them get the same answer. *)
Lemma answer_ext T h g :
  (forall x, In x (asked T h) -> label g x = label h x) -> answer T g = answer T h.
Proof.
  induction T as [| x no IHno yes IHyes]; simpl; intros E; [easy |].
  rewrite (E x) by auto. destruct (label h x); auto.
Qed.

Lemma div_le a b c : 0 < c -> a <= b * c -> a / c <= b.
Proof. intros Hc L. apply Rmult_le_reg_r with c; [easy |]. now field_simplify; lra. Qed.

Lemma le_div a b c : 0 < c -> a * c <= b -> a <= b / c.
Proof. intros Hc L. apply Rmult_le_reg_r with c; [easy |]. now field_simplify; lra. Qed.

Lemma div_nonneg a b : 0 <= a -> 0 <= b -> 0 <= a / b.
Proof.
  intros Ha [Hb | <-]; [apply le_div; lra |]. unfold Rdiv. rewrite Rinv_0. lra.
Qed.

(* Among finitely many points, one scores best. *)
Lemma argmax_exists (score : nat -> R) m :
  (0 < m)%nat -> exists x, (x < m)%nat /\ forall y, (y < m)%nat -> score y <= score x.
Proof.
  induction 1 as [| m _ (x & Hx & B)].
  - exists 0%nat. split; [lia |]. intros y Hy. replace y with 0%nat by lia. lra.
  - destruct (Rle_dec (score m) (score x)); [exists x | exists m]; (split; [lia |]); intros y Hy;
      (destruct (Nat.eq_dec y m) as [-> |]; [| specialize (B y ltac:(lia))]); lra.
Qed.

Lemma rows_differ (h g : row) :
  length h = length g -> h <> g -> exists x, (x < length h)%nat /\ label h x <> label g x.
Proof.
  revert g. induction h as [| a h IH]; intros [| b g] L N; try easy.
  destruct (bool_dec a b) as [-> | D]; [| exists 0%nat; simpl; split; [lia | easy]].
  destruct (IH g) as (x & Hx & D); [now injection L | congruence |].
  exists (S x). simpl. split; [lia | easy].
Qed.

(* Some point of a table with two rows has rows on both sides. *)
Lemma some_point_splits m P V :
  weighted_table m P V -> (2 <= length V)%nat -> exists x, (x < m)%nat /\ 0 < lighter_side P V x.
Proof.
  intros T L. pose proof (table_positive _ _ _ T) as HP. destruct T as (_ & ND & T).
  assert (exists h g, In h V /\ In g V /\ h <> g) as (h & g & Hh & Hg & N).
  { destruct V as [| h [| g V]]; simpl in L; try lia. exists h, g.
    inversion ND. simpl in *. intuition auto. }
  destruct (T h Hh) as [Lh _], (T g Hg) as [Lg _].
  destruct (rows_differ h g) as (x & Hx & D); [congruence | easy |].
  exists x. split; [lia |].
  assert (W : forall k, In k V -> 0 < sum P (side x (label k x) V)).
  { intros k Hk. apply weight_pos with k; [now apply side_positive | now apply in_side]. }
  pose proof (W h Hh). pose proof (W g Hg).
  apply Rmin_glb_lt; destruct (label h x), (label g x); easy.
Qed.

Lemma greedy_nonempty P T V : greedy P T V -> V <> [].
Proof. destruct T; simpl; [now intros -> |]. intros [L _] ->. simpl in L. lia. Qed.

Lemma greedy_weight P T V : positive_weights P V -> greedy P T V -> 0 < sum P V.
Proof. intros HP G. apply sum_pos; [now apply (greedy_nonempty P T) | easy]. Qed.

Lemma least_weight_spec P V :
  V <> [] -> (exists h, In h V /\ least_weight P V = P h) /\
             forall h, In h V -> least_weight P V <= P h.
Proof.
  induction V as [| h [| g V] IH]; intros N; [easy | |].
  - split; [exists h; simpl; auto |]. intros g [<- | []]. simpl. lra.
  - destruct IH as [(k & Hk & E) L]; [easy |].
    change (least_weight P (h :: g :: V)) with (Rmin (P h) (least_weight P (g :: V))). split.
    + apply Rmin_case; [exists h | exists k]; auto with datatypes.
    + intros j [<- | Hj]; [apply Rmin_l |]. eapply Rle_trans; [apply Rmin_r | auto].
Qed.

Lemma least_weight_le P V h : In h V -> least_weight P V <= P h.
Proof. intros Hh. apply least_weight_spec; [now intros -> | easy]. Qed.

Lemma least_weight_pos m P V : weighted_table m P V -> 0 < least_weight P V.
Proof. intros T. destruct (least_weight_spec P V) as [(h & Hh & ->) _]; now apply T. Qed.

Lemma least_weight_le_sum m P V : weighted_table m P V -> least_weight P V <= sum P V.
Proof.
  intros T. destruct (least_weight_spec P V) as [(h & Hh & ->) _]; [apply T |].
  apply weight_member_le; [apply (table_positive _ _ _ T) | easy].
Qed.

(* A side without the heavy row is the lighter side. *)
Lemma lighter_side_of_heavy_row P V h y :
  positive_weights P V -> In h V -> sum P V <= 2 * P h ->
  lighter_side P V y = sum P (side y (negb (label h y)) V).
Proof.
  intros HP Hh Heavy.
  assert (P h <= sum P (side y (label h y) V)).
  { apply weight_member_le; [now apply side_positive | now apply in_side]. }
  rewrite (sum_sides P y V) in Heavy. unfold lighter_side, Rmin.
  destruct (label h y); simpl; destruct Rle_dec; lra.
Qed.
