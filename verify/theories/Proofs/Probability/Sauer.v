(* Sauer's lemma, and the estimates of its sum of binomial coefficients. *)

From Coq Require Import List Arith Bool Lia.
From Labelproof Require Import Spec.Basics Spec.Shattering.
Import ListNotations.
Local Open Scope nat_scope.

Lemma binomials_0_l d : binomials_up_to 0 d = 1.
Proof. induction d; simpl; lia. Qed.

Lemma binomials_0_r m : binomials_up_to m 0 = 1.
Proof. now destruct m. Qed.

Lemma binomials_pascal m d :
  binomials_up_to (S m) (S d) = binomials_up_to m (S d) + binomials_up_to m d.
Proof. induction d; [destruct m; simpl; lia |]. cbn [binomials_up_to binomial] in *. lia. Qed.

Lemma binomials_le_pow m : forall d, binomials_up_to m d <= (1 + m) ^ d.
Proof.
  induction m as [| m IH]; intros d; [rewrite binomials_0_l, Nat.pow_1_l; lia |].
  destruct d; [simpl; lia |]. rewrite binomials_pascal.
  pose proof (IH d). pose proof (IH (S d)). rewrite Nat.pow_succ_r' in *.
  assert ((1 + m) ^ d <= (1 + S m) ^ d) by (apply Nat.pow_le_mono_l; lia). nia.
Qed.

(* The labels that h gives to a list of points, which may repeat. *)
Definition pattern (xs : list nat) (h : row) : list bool := map (label h) xs.

Definition pattern_eq_dec := list_eq_dec bool_dec.

(* The number of sets of fewer than k among m points. *)
Definition small_sets (m k : nat) : nat := match k with 0 => 0 | S d => binomials_up_to m d end.

(* Whether some row of H is negative at x and shows p on xs. *)
Definition extends_negatively (H : list row) x xs (p : list bool) : bool :=
  if in_dec pattern_eq_dec (false :: p) (map (pattern (x :: xs)) H) then true else false.

Lemma extends_negatively_spec H x xs p :
  extends_negatively H x xs p = true <-> exists g, In g H /\ label g x = false /\ pattern xs g = p.
Proof.
  unfold extends_negatively. destruct in_dec as [I | I]; rewrite in_map_iff in I; split; try easy.
  - intros _. destruct I as (g & [= ? ?] & ?). eauto.
  - intros (g & ? & E & <-). exfalso. apply I. exists g. simpl. now rewrite E.
Qed.

(* The rows that are positive at x and have a twin that is negative there. *)
Definition twinned (H : list row) x xs : list row :=
  filter (fun h => label h x && extends_negatively H x xs (pattern xs h)) H.

(* Whatever they shatter, H shatters together with x. *)
Lemma twinned_shatters H x xs points :
  incl points xs -> shatters (twinned H x xs) points -> ~ In x points /\ shatters H (x :: points).
Proof.
  intros Hin Hs.
  assert (T : forall wanted, exists h g, In h H /\ In g H /\ label h x = true /\ label g x = false
                /\ forall y, In y points -> label h y = wanted y /\ label g y = wanted y).
  { intros wanted. destruct (Hs wanted) as (h & Hh & Hw). apply filter_In in Hh as [Hh E].
    apply andb_true_iff in E as [E1 E]. apply extends_negatively_spec in E as (g & Hg & E2 & E).
    exists h, g. repeat split; auto. rewrite <- Hw by easy. apply (ext_in_map E). auto. }
  split.
  - intros Hx. destruct (T (fun _ => true)) as (h & g & _ & _ & _ & E & Hw).
    destruct (Hw x Hx). congruence.
  - intros wanted. destruct (T wanted) as (h & g & Hh & Hg & E1 & E2 & Hw).
    destruct (wanted x) eqn:E; [exists h | exists g]; split; auto;
      intros y [<- | Hy]; try congruence; now apply Hw.
Qed.

(* By induction on the points: each pattern on the others extends to x in one way, or in two, and
   those that extend in two shatter one point less. *)
Lemma patterns_le_binomials xs : forall H k,
  (forall points, NoDup points -> incl points xs -> length points = k -> ~ shatters H points) ->
  exists P, length P <= small_sets (length xs) k /\ forall h, In h H -> In (pattern xs h) P.
Proof.
  induction xs as [| x xs IH]; intros H [| d] Hk.
  1, 3: exists []; split; [simpl; lia |]; intros h Hh;
    apply (Hk []); [constructor | easy | easy | intros wanted; now exists h].
  - exists [[]]. simpl. rewrite binomials_0_l. auto.
  - destruct (IH H (S d)) as (P0 & L0 & C0); [intros; apply Hk; auto using incl_tl |].
    destruct (IH (twinned H x xs) d) as (P1 & L1 & C1).
    { intros points Hn Hi Hl Hs. apply twinned_shatters in Hs as [Hx Hs]; auto.
      apply (Hk (x :: points)); simpl; auto using NoDup_cons, incl_cons, incl_tl, in_eq. }
    exists (map (fun p => negb (extends_negatively H x xs p) :: p) P0 ++ map (cons true) P1). split.
    + rewrite app_length, !map_length. cbn [length]. destruct d; unfold small_sets in *.
      * rewrite binomials_0_r in *. lia.
      * rewrite binomials_pascal. lia.
    + intros h Hh. change (pattern (x :: xs) h) with (label h x :: pattern xs h).
      rewrite in_app_iff, !in_map_iff.
      destruct (label h x) eqn:E, (extends_negatively H x xs (pattern xs h)) eqn:F.
      2, 3: left; exists (pattern xs h); rewrite F; auto.
      * right. exists (pattern xs h). split; auto. apply C1, filter_In. now rewrite E, F.
      * apply not_true_iff_false in F. rewrite extends_negatively_spec in F. exfalso. eauto.
Qed.

(* On any list of points, a few rows stand for the whole class. *)
Lemma few_representatives H d xs : vc_at_most H d ->
  exists reps, length reps <= binomials_up_to (length xs) d /\
    forall h, In h H -> exists g, In g reps /\ forall x, In x xs -> label g x = label h x.
Proof.
  intros Hd. destruct (patterns_le_binomials xs H (S d)) as (P & L & C); [intros; now apply Hd |].
  set (shows p g := if pattern_eq_dec (pattern xs g) p then true else false).
  set (pick p := match find (shows p) H with Some g => g | None => [] end).
  exists (map pick P). rewrite map_length. split; [exact L |]. intros h Hh.
  exists (pick (pattern xs h)). split; [auto using in_map |]. apply ext_in_map.
  unfold pick. destruct find eqn:E.
  - apply find_some in E as [_ E]. unfold shows in E. now destruct pattern_eq_dec.
  - apply find_none with (x := h) in E; auto. unfold shows in E. now destruct pattern_eq_dec.
Qed.

Lemma pattern_of_all_points h : pattern (seq 0 (length h)) h = h.
Proof.
  induction h as [| b h IH]; [easy |]. unfold pattern. cbn [length seq map].
  rewrite <- seq_shift, map_map. f_equal. exact IH.
Qed.

Theorem sauer_proof : sauer.
Proof.
  intros H m d (Hn & Hm & Hd). split; [| apply binomials_le_pow].
  destruct (patterns_le_binomials (seq 0 m) H (S d)) as (P & L & C); [intros; now apply Hd |].
  rewrite seq_length in L. apply Nat.le_trans with (2 := L), NoDup_incl_length; auto.
  intros h Hh. rewrite <- (pattern_of_all_points h), Hm; auto.
Qed.

(* No threshold is positive at one point and negative at a later one of the two. *)
Lemma thresholds_dimension : vc_at_most [[true; true]; [false; true]; [false; false]] 1.
Proof.
  intros [| x [| y [|]]] Hn [=] Hs. assert (x <> y) by (inversion Hn; simpl in *; intuition).
  destruct (Hs (fun z => z =? x)) as (h & Hh & Eh), (Hs (fun z => z =? y)) as (g & Hg & Eg).
  generalize (Eh x (or_introl eq_refl)), (Eh y (or_intror (or_introl eq_refl))),
    (Eg x (or_introl eq_refl)), (Eg y (or_intror (or_introl eq_refl))). clear Eh Eg Hs Hn.
  rewrite !Nat.eqb_refl, !(proj2 (Nat.eqb_neq _ _)) by auto.
  destruct Hh as [<- | [<- | [<- | []]]], Hg as [<- | [<- | [<- | []]]]; try congruence;
    destruct x as [| [| [|]]], y as [| [| [|]]]; easy.
Qed.

Theorem sauer_instance_proof : sauer_instance.
Proof.
  split; [| split; [| exact thresholds_dimension]].
  - repeat constructor; simpl; intuition discriminate.
  - now intros h [<- | [<- | [<- | []]]].
Qed.

Theorem sauer_control_refuted : ~ sauer_control.
Proof. intros C. specialize (C _ _ _ sauer_instance_proof). simpl in C. lia. Qed.
