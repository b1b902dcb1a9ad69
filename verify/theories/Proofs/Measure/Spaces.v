(* What follows from Kolmogorov's axioms: the algebra of measurable sets, finite additivity,
   continuity, and the comparison of step functions. *)

From Coq Require Import Classical_Prop Classical_Pred_Type List Reals Lra Lia Arith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Measure.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
Import ListNotations.
Local Open Scope R_scope.

(* Settles a linear relation between indicators, case by case. *)
Ltac by_cases := cbn [step_value sum fst snd]; indicators; try lra; exfalso; tauto.

Definition tends_to (u : nat -> R) (l : R) : Prop :=
  forall margin, margin > 0 -> exists N, forall n, (n >= N)%nat -> Rabs (u n - l) < margin.

Lemma series_eventually s l v N :
  infinite_sum s l -> (forall n, (N <= n)%nat -> sum_f_R0 s n = v) -> l = v.
Proof.
  intros H E. apply (uniqueness_sum s); [easy |]. change (tends_to (sum_f_R0 s) v).
  intros margin Hm. exists N. intros n Hn. rewrite E, Rminus_diag_eq, Rabs_R0; auto.
Qed.

(* Each outcome lies in only finitely many of the sets. *)
Definition vanishing {W} (B : nat -> W -> Prop) : Prop :=
  forall w, exists N, forall n, (N <= n)%nat -> ~ B n w.

Section Space.
Context {W : Type} (D : space W) (HD : is_probability_space D).

Lemma measurable_ext A B : measurable D A -> (forall w, A w <-> B w) -> measurable D B.
Proof. intros HA E. now apply (proj1 HD A B). Qed.

Lemma Pr_ext A B : measurable D A -> (forall w, A w <-> B w) -> Pr D A = Pr D B.
Proof. intros HA E. now apply (proj1 HD A B). Qed.

Lemma measurable_not A : measurable D A -> measurable D (fun w => ~ A w).
Proof. apply HD. Qed.

Lemma measurable_exists (A : nat -> W -> Prop) :
  (forall n, measurable D (A n)) -> measurable D (fun w => exists n, A n w).
Proof. apply HD. Qed.

Lemma measurable_const (P : Prop) : measurable D (fun _ => P).
Proof.
  assert (All : measurable D (fun _ => True)) by apply HD.
  destruct (classic P); [apply (measurable_ext _ _ All) |
    apply (measurable_ext _ _ (measurable_not _ All))]; tauto.
Qed.

Lemma measurable_forall (A : nat -> W -> Prop) :
  (forall n, measurable D (A n)) -> measurable D (fun w => forall n, A n w).
Proof.
  intros H. apply measurable_ext with (fun w => ~ exists n, ~ A n w).
  - apply measurable_not, measurable_exists. intros n. now apply measurable_not.
  - intros w. split; [apply not_ex_not_all | now intros All [n []]].
Qed.

Lemma measurable_or A B : measurable D A -> measurable D B -> measurable D (fun w => A w \/ B w).
Proof.
  intros HA HB. apply measurable_ext with (fun w => exists n, match n with O => A | _ => B end w).
  - apply measurable_exists. now intros [|].
  - intros w. split; [intros [[|] H]; auto | intros [H | H]; [now exists 0%nat | now exists 1%nat]].
Qed.

Lemma measurable_and A B : measurable D A -> measurable D B -> measurable D (fun w => A w /\ B w).
Proof.
  intros HA HB. apply measurable_ext with (fun w => ~ (~ A w \/ ~ B w)); [| intros; tauto].
  apply measurable_not, measurable_or; now apply measurable_not.
Qed.

Definition alike (tests : list (W -> bool)) (w w' : W) : Prop := forall t, In t tests -> t w = t w'.

(* A set is measurable if finitely many measurable tests decide who belongs to it. *)
Lemma measurable_determined tests :
  (forall t, In t tests -> measurable D (fun w => t w = true)) ->
  forall A : W -> Prop, (forall w w', alike tests w w' -> A w -> A w') -> measurable D A.
Proof.
  induction tests as [| t tests IH]; intros Tests A HA.
  - apply measurable_ext with (fun _ => exists w, A w); [apply measurable_const |].
    intros w. split; [intros [w' H]; now apply (HA w') | eauto].
  - set (side b w := exists w', t w' = b /\ alike tests w' w /\ A w').
    assert (Side : forall b, measurable D (side b)).
    { intros b. apply IH; [auto using in_cons |]. intros w w' E (u & Hb & E' & Hu). exists u.
      repeat split; auto. intros s Hs. now rewrite E', E. }
    pose proof (Tests t (in_eq _ _)) as Ht.
    apply measurable_ext with (fun w => t w = true /\ side true w \/ t w <> true /\ side false w).
    + apply measurable_or; apply measurable_and; auto using measurable_not.
    + intros w. split.
      * intros [[E (u & Hb & E' & Hu)] | [E (u & Hb & E' & Hu)]]; apply (HA u); auto;
          (intros s [<- | Hs]; [destruct (t w); congruence | auto]).
      * intros H. destruct (t w) eqn:E; [left | right]; (split; [easy | now exists w]).
Qed.

Lemma measurable_differ (s t : W -> bool) :
  measurable D (fun w => s w = true) -> measurable D (fun w => t w = true) ->
  measurable D (fun w => s w <> t w).
Proof.
  intros Hs Ht. apply (measurable_determined [s; t]); [now intros u [<- | [<- | []]] |].
  intros w w' E. rewrite !E by (simpl; auto). easy.
Qed.

Lemma Pr_nonneg A : measurable D A -> 0 <= Pr D A.
Proof. apply HD. Qed.

Lemma Pr_all (A : W -> Prop) : (forall w, A w) -> Pr D A = 1.
Proof.
  intros H. rewrite <- (Pr_ext (fun _ => True) A); [apply HD | apply HD | intros; split; auto].
Qed.

Let additive : countably_additive D. Proof. apply HD. Qed.

Lemma Pr_none (A : W -> Prop) : (forall w, ~ A w) -> Pr D A = 0.
Proof.
  intros H. rewrite <- (Pr_ext (fun _ => False) A) by (apply measurable_const || firstorder).
  pose proof (additive (fun _ _ => False) (fun _ => measurable_const _) ltac:(easy)) as S.
  cbv beta in S. set (p := Pr D (fun _ => False)) in *. set (l := Pr D _) in S.
  destruct (Pr_nonneg _ (measurable_const False)) as [Pos | Zero]; [fold p in Pos | easy].
  change (tends_to (sum_f_R0 (fun _ => p)) l) in S. destruct (S (p / 2)) as [N HN]; [lra |].
  pose proof (Rabs_def2 _ _ (HN N ltac:(lia))) as A1.
  pose proof (Rabs_def2 _ _ (HN (N + 1)%nat ltac:(lia))) as A2.
  rewrite Nat.add_1_r in A2. simpl in A2. lra.
Qed.

Lemma space_inhabited : inhabited W.
Proof.
  apply NNPP. intros H. pose proof (Pr_all (fun _ => True) ltac:(easy)) as One.
  rewrite Pr_none in One; [lra | auto].
Qed.

Lemma Pr_split A B : measurable D A -> measurable D B ->
  Pr D A = Pr D (fun w => A w /\ B w) + Pr D (fun w => A w /\ ~ B w).
Proof.
  intros HA HB.
  set (part n := match n with
                 | 0%nat => fun w => A w /\ B w | 1%nat => fun w => A w /\ ~ B w
                 | _ => fun _ => False end).
  rewrite (Pr_ext A (fun w => exists n, part n w)); [| easy |].
  - apply (series_eventually (fun n => Pr D (part n))) with (N := 1%nat).
    + apply additive; [| intros [| [|]] [| [|]]; simpl; tauto].
      intros [| [|]]; simpl; auto using measurable_and, measurable_not, measurable_const.
    + induction 1 as [| [| n] L IH]; [easy | lia |]. rewrite tech5, IH.
      rewrite (Pr_none (part _)) by easy. lra.
  - intros w. split; [| intros [[| [|]] H]; simpl in H; tauto].
    destruct (classic (B w)); [now exists 0%nat | now exists 1%nat].
Qed.

Definition measurable_steps (steps : list (R * (W -> Prop))) : Prop :=
  Forall (fun step => measurable D (snd step)) steps.

Lemma steps_at_least steps : measurable_steps steps -> forall B t, measurable D B ->
  (forall w, B w -> t <= step_value steps w) ->
  t * Pr D B <= sum (fun step => fst step * Pr D (fun w => snd step w /\ B w)) steps.
Proof.
  induction 1 as [| [c A] steps HA Rest IH]; intros B t HB H; cbn [sum fst snd] in *.
  - pose proof (Pr_nonneg B HB). destruct (Rle_dec t 0); [nra |]. rewrite Pr_none; [lra |].
    now intros w Hw%H.
  - pose proof (measurable_not A HA) as HN.
    pose proof (IH _ (t - c) (measurable_and B A HB HA)) as Inside.
    pose proof (IH _ t (measurable_and B _ HB HN)) as Outside. cbv beta in Inside, Outside.
    rewrite (sum_ext _ (fun step => fst step * Pr D (fun w => snd step w /\ B w /\ A w)
                                  + fst step * Pr D (fun w => snd step w /\ B w /\ ~ A w))).
    + rewrite sum_plus, (Pr_split B A), (Pr_ext (fun w => A w /\ B w) (fun w => B w /\ A w))
        by (auto using measurable_and; tauto).
      lapply Inside; [lapply Outside; [lra |] |]; intros w [Hw%H Side]; revert Hw;
        unfold step_value; by_cases.
    + intros [e E] HE. apply (proj1 (Forall_forall _ _) Rest) in HE. cbn [fst snd] in *.
      rewrite (Pr_split _ A), Rmult_plus_distr_l by auto using measurable_and.
      do 2 f_equal; apply Pr_ext; auto using measurable_and; tauto.
Qed.

(* Any linear inequality between indicators holds between probabilities. *)
Theorem steps_le lower upper : measurable_steps lower -> measurable_steps upper ->
  (forall w, step_value lower w <= step_value upper w) ->
  step_integral D lower <= step_integral D upper.
Proof.
  intros HL HU H. set (both := upper ++ map (fun step => (-1 * fst step, snd step)) lower).
  assert (Both : measurable_steps both) by (apply Forall_app; now rewrite Forall_map).
  assert (Minus : forall f, sum (fun step => fst step * f (snd step)) both
    = sum (fun step => fst step * f (snd step)) upper
      + -1 * sum (fun step => fst step * f (snd step)) lower).
  { intros f. unfold both. rewrite sum_app, sum_map, <- sum_scale. f_equal.
    apply sum_ext. intros. simpl. ring. }
  pose proof (steps_at_least both Both _ 0 (measurable_const True)) as K. cbv beta in K.
  rewrite (sum_ext _ (fun step => fst step * Pr D (snd step))), Minus in K.
  - lapply K; [unfold step_integral; lra |]. intros w _. specialize (H w). unfold step_value in *.
    rewrite (Minus (fun A => indicator (A w))). lra.
  - intros step Hs. apply (proj1 (Forall_forall _ _) Both) in Hs. f_equal. symmetry.
    apply Pr_ext; tauto.
Qed.

Lemma Pr_below_sum (A B C : W -> Prop) : measurable D A -> measurable D B -> measurable D C ->
  (forall w, A w -> B w \/ C w) -> Pr D A <= Pr D B + Pr D C.
Proof.
  intros HA HB HC H. enough (step_integral D [(1, A)] <= step_integral D [(1, B); (1, C)])
    by (unfold step_integral in *; simpl in *; lra).
  apply steps_le; [now repeat constructor .. |]. intros w. specialize (H w). by_cases.
Qed.

Lemma Pr_mono (A B : W -> Prop) :
  measurable D A -> measurable D B -> (forall w, A w -> B w) -> Pr D A <= Pr D B.
Proof.
  intros HA HB H. pose proof (Pr_below_sum A B _ HA HB (measurable_const False)) as K.
  rewrite (Pr_none (fun _ => False)) in K by easy. lapply K; [lra | auto].
Qed.

Lemma Pr_range A : measurable D A -> 0 <= Pr D A <= 1.
Proof.
  intros HA. split; [now apply Pr_nonneg |]. rewrite <- (Pr_all (fun _ => True)) by easy.
  apply Pr_mono; auto using measurable_const.
Qed.

Lemma Pr_not A : measurable D A -> Pr D (fun w => ~ A w) = 1 - Pr D A.
Proof.
  intros HA. rewrite <- (Pr_all (fun _ => True)), (Pr_split (fun _ => True) A)
    by auto using measurable_const.
  rewrite (Pr_ext A (fun w => True /\ A w)), (Pr_ext _ (fun w => True /\ ~ A w))
    by (auto using measurable_not; tauto). lra.
Qed.

(* Continuity. The outcomes are sorted by the last index from which they lie in no more sets. *)
Theorem Pr_vanishing B margin : (forall n, measurable D (B n)) -> vanishing B -> 0 < margin ->
  exists N, forall n, (N <= n)%nat -> Pr D (B n) <= margin.
Proof.
  intros HB Vanish Hm. set (clear N w := forall n, ~ B (N + n)%nat w).
  assert (Clear : forall N, measurable D (clear N)).
  { intros N. apply measurable_forall. intros n. apply measurable_not, HB. }
  assert (Grows : forall N M w, clear N w -> (N <= M)%nat -> clear M w).
  { intros N M w H L n. replace (M + n)%nat with (N + (M - N + n))%nat by lia. apply H. }
  set (fresh N := match N with O => clear O | S M => fun w => clear N w /\ ~ clear M w end).
  assert (Fresh : forall N, measurable D (fresh N))
    by (intros [|]; simpl; auto using measurable_and, measurable_not).
  assert (Sums : forall N, sum_f_R0 (fun n => Pr D (fresh n)) N = Pr D (clear N)).
  { induction N as [| N IH]; [easy |].
    rewrite tech5, IH, (Pr_split (clear (S N)) (clear N)) by easy.
    f_equal. apply Pr_ext; [easy |]. intros w. split; [eauto | tauto]. }
  assert (Series : infinite_sum (fun n => Pr D (fresh n)) 1).
  { rewrite <- (Pr_all (fun w => exists n, fresh n w)).
    - apply additive; [easy |].
      enough (K : forall n k w, fresh n w -> fresh k w -> (k <= n)%nat)
        by (intros; apply Nat.le_antisymm; eauto).
      intros n [| k] w Hn Hk; [lia |]. apply Nat.nle_gt. intros L. apply Hk, (Grows n); [| easy].
      destruct n; apply Hn.
    - intros w. destruct (Vanish w) as [N HN]. assert (H : clear N w) by (intros n; apply HN; lia).
      clear HN. induction N as [| N IH]; [now exists 0%nat |].
      destruct (classic (clear N w)); [auto | now exists (S N)]. }
  change (tends_to (sum_f_R0 (fun n => Pr D (fresh n))) 1) in Series.
  destruct (Series margin Hm) as [N HN]. exists N. intros n Hn.
  pose proof (Rabs_def2 _ _ (HN n Hn)) as Near. rewrite Sums in Near.
  apply Rle_trans with (Pr D (fun w => ~ clear n w)); [| rewrite Pr_not by easy; lra].
  apply Pr_mono; auto using measurable_not. intros w Hw H. apply (H 0%nat). now rewrite Nat.add_0_r.
Qed.
End Space.

Create HintDb measurable.
#[export] Hint Resolve measurable_const measurable_not measurable_and measurable_or
  measurable_exists measurable_forall : measurable.

(** * Spaces made from others *)

Lemma image_space {W U} (f : W -> U) D : is_probability_space D -> is_probability_space (image f D).
Proof.
  intros (Same & (All & Not & Union) & Nonneg & One & Additive).
  split; [intros A B E; apply Same; auto |]. split; [| split; [| split]]; simpl; auto.
  - repeat split; simpl; auto.
  - intros A HA Disjoint. apply (Additive (fun n w => A n (f w))); eauto.
Qed.

Lemma conditioned_space {W} (D : space W) B :
  is_probability_space D -> measurable D B -> 0 < Pr D B -> is_probability_space (conditioned D B).
Proof.
  intros HD HB Pos. split; [| split; [apply HD | split; [| split]]]; simpl.
  - intros A A' E HA. simpl in *. split; [now apply measurable_ext with A |]. f_equal.
    apply Pr_ext; auto with measurable. intros w. now rewrite E.
  - intros A HA. apply Rmult_le_pos; [| left; now apply Rinv_0_lt_compat].
    apply Pr_nonneg; auto with measurable.
  - rewrite <- (Pr_ext D HD B (fun w => B w /\ True)) by tauto. field. lra.
  - intros A HA Disjoint. simpl in *.
    rewrite <- (Pr_ext D HD (fun w => exists n, B w /\ A n w) (fun w => B w /\ exists n, A n w));
      [| auto with measurable | intros w; split; [intros (n & ? & ?) | intros (? & n & ?)]; eauto].
    assert (S : infinite_sum (fun n => Pr D (fun w => B w /\ A n w))
                             (Pr D (fun w => exists n, B w /\ A n w))).
    { apply (proj2 (proj2 (proj2 (proj2 HD))) (fun n w => B w /\ A n w)); [auto with measurable |].
      intros n k w [_ Hn] [_ Hk]. eauto. }
    intros margin Hm. destruct (S (margin * Pr D B)) as [N HN]; [nra |]. exists N. intros n Hn.
    pose proof (Rabs_def2 _ _ (HN n Hn)) as Near. unfold Rdiv. rewrite <- scal_sum.
    pose proof (Rinv_0_lt_compat _ Pos). apply Rabs_def1; apply Rmult_lt_reg_r with (1 := Pos);
      field_simplify; lra.
Qed.

(* Countable additivity is finite additivity and continuity. *)
Lemma space_by_continuity {W} (D : space W) :
  respects_members D -> is_sigma_algebra (measurable D) ->
  (forall A, measurable D A -> 0 <= Pr D A) -> Pr D (fun _ => True) = 1 ->
  (forall A B C, measurable D A -> measurable D B ->
     (forall w, C w <-> A w \/ B w) -> (forall w, A w -> ~ B w) -> Pr D C = Pr D A + Pr D B) ->
  (forall B margin, (forall n, measurable D (B n)) -> vanishing B -> 0 < margin ->
     exists N, forall n, (N <= n)%nat -> Pr D (B n) <= margin) ->
  is_probability_space D.
Proof.
  intros Same Sigma Nonneg One Additive Continuous. do 4 (split; [easy |]). intros A HA Disjoint.
  set (tail n w := exists k, A (k + S n)%nat w).
  assert (Tail : forall n, measurable D (tail n)) by (intros n; apply Sigma; auto).
  assert (Peel : forall n, Pr D (fun w => exists k, A (k + n)%nat w) = Pr D (A n) + Pr D (tail n)).
  { intros n. apply Additive; auto.
    - intros w. split.
      + intros [[| k] H]; [now left | right]. exists k. now rewrite Nat.add_succ_r.
      + intros [H | [k H]]; [now exists 0%nat | exists (S k); now rewrite Nat.add_succ_r in H].
    - intros w Hn [k Hk]. pose proof (Disjoint _ _ _ Hn Hk). lia. }
  assert (Sums : forall n, Pr D (fun w => exists k, A k w)
                           = sum_f_R0 (fun k => Pr D (A k)) n + Pr D (tail n)).
  { induction n as [| n IH]; simpl; [| rewrite IH; unfold tail at 1; rewrite Peel; lra].
    rewrite <- Peel. apply Same; [| now apply Sigma].
    intros w. split; intros [k H]; exists k; now rewrite Nat.add_0_r in *. }
  intros margin Hm. destruct (Continuous tail (margin / 2) Tail) as [N HN]; [| lra |].
  - intros w. destruct (classic (exists k, A k w)) as [[k Hk] | None].
    + exists k. intros n Hn [j Hj]. pose proof (Disjoint _ _ _ Hk Hj). lia.
    + exists 0%nat. intros n _ [j Hj]. eauto.
  - exists N. intros n Hn. specialize (HN n Hn). pose proof (Nonneg _ (Tail n)).
    rewrite (Sums n). apply Rabs_def1; lra.
Qed.

(** * A finite distribution is a probability space in which every set is measurable *)

Definition discrete {W} (D : distribution W) : space W := {| measurable _ := True; Pr := prob D |}.

Lemma vanishing_on_list {W} (B : nat -> W -> Prop) l :
  vanishing B -> exists N, forall n w, (N <= n)%nat -> In w l -> ~ B n w.
Proof.
  intros H. induction l as [| w l [N IH]]; [now exists 0%nat |]. destruct (H w) as [M HM].
  exists (N + M)%nat. intros n u Hn [<- | Hu]; [apply HM | apply IH]; auto; lia.
Qed.

Lemma discrete_space {W} (D : distribution W) :
  is_distribution D -> is_probability_space (discrete D).
Proof.
  intros HD. apply space_by_continuity; simpl; try easy.
  - intros A B E _. split; [easy | now apply prob_ext].
  - intros A _. now apply prob_range.
  - now apply prob_certain.
  - intros A B C _ _ E Apart. unfold prob. rewrite <- expect_plus. apply expect_ext.
    intros w. specialize (E w). specialize (Apart w). by_cases.
  - intros B margin _ [N HN]%(vanishing_on_list B (map snd D)) Hm. exists N. intros n Hn.
    rewrite prob_never; [lra | easy |]. auto using possible_listed.
Qed.
