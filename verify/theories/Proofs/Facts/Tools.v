(* What the proofs of all facts share: whole numbers, powers, and the sign of a derivative. *)

From Coq Require Import Arith ZArith ClassicalDedekindReals Classical_Prop Reals Lra Lia.
From Labelproof Require Import Spec.Analysis.
From Labelproof Require Export Proofs.Logarithms.
Local Open Scope R_scope.

Lemma whether_true (P : Prop) : P -> whether P = true.
Proof. unfold whether. destruct (sig_not_dec P); tauto. Qed.

Lemma whether_false (P : Prop) : ~ P -> whether P = false.
Proof. unfold whether. destruct (sig_not_dec P); tauto. Qed.

Lemma the_is (P : R -> Prop) v : P v -> (forall w, P w -> w = v) -> the P = v.
Proof.
  intros Hv Honly.
  assert (Hup : is_upper_bound P v) by (intros w Hw; rewrite (Honly w Hw); lra).
  unfold the. destruct (sig_not_dec _) as [h | h].
  - destruct (completeness _ _ _) as (m & Hm & Hleast). simpl.
    apply Rle_antisym; [now apply Hleast | now apply Hm].
  - destruct h. split; exists v; auto.
Qed.

Lemma the_limit u v : Un_cv u v -> the (Un_cv u) = v.
Proof. intros H. apply the_is; auto. intros w Hw. apply (UL_sequence u); auto. Qed.

Lemma Rabs_between x e : Rabs x < e <-> - e < x < e.
Proof. unfold Rabs. destruct (Rcase_abs x); lra. Qed.

Lemma le_by_any a b : (forall eps, 0 < eps -> a <= b + eps) -> a <= b.
Proof. intros H. apply Rnot_lt_le. intros L. specialize (H ((a - b) / 2)). lra. Qed.

(* Whole numbers. *)

Lemma integer_IZR z : integer (IZR z).
Proof. now exists z. Qed.

Lemma integer_INR n : integer (INR n).
Proof. rewrite INR_IZR_INZ. apply integer_IZR. Qed.

Lemma integer_plus x y : integer x -> integer y -> integer (x + y).
Proof. intros [a ->] [b ->]. rewrite <- plus_IZR. apply integer_IZR. Qed.

Lemma integer_minus x y : integer x -> integer y -> integer (x - y).
Proof. intros [a ->] [b ->]. rewrite <- minus_IZR. apply integer_IZR. Qed.

Lemma integer_mult x y : integer x -> integer y -> integer (x * y).
Proof. intros [a ->] [b ->]. rewrite <- mult_IZR. apply integer_IZR. Qed.

#[export] Hint Resolve integer_IZR integer_INR integer_plus integer_minus integer_mult : core.

Lemma natural x : integer x -> 0 <= x -> exists n, x = INR n.
Proof.
  intros [z ->] H. apply le_IZR in H. exists (Z.to_nat z). now rewrite INR_IZR_INZ, Z2Nat.id.
Qed.

Lemma integer_gap x y : integer x -> integer y -> x < y -> x + 1 <= y.
Proof. intros [a ->] [b ->] H. apply lt_IZR in H. rewrite <- plus_IZR. apply IZR_le. lia. Qed.

Lemma Int_part_IZR z : Int_part (IZR z) = z.
Proof. unfold Int_part. rewrite <- (tech_up (IZR z) (z + 1)); rewrite ?plus_IZR; lia || lra. Qed.

Lemma as_count_INR n : as_count (INR n) = n.
Proof. unfold as_count. now rewrite Int_part_INR, Nat2Z.id. Qed.

Lemma as_count_cases x :
  integer x -> INR (as_count x) = x \/ x < 0 /\ as_count x = O.
Proof.
  intros Hx. destruct (Rle_lt_dec 0 x) as [H | H].
  - left. destruct (natural x Hx H) as [n ->]. now rewrite as_count_INR.
  - right. split; auto. destruct Hx as [z ->]. apply lt_IZR in H.
    unfold as_count. rewrite Int_part_IZR. lia.
Qed.

(* Splits a printed fact into its parts, and settles the plain conditions of definedness. *)
Ltac clauses :=
  repeat match goal with
  | H : _ /\ _ |- _ => destruct H
  | |- _ /\ _ => split
  | |- forall _, _ => intro
  end; try solve [auto | lra].

(* Powers. *)

Lemma power_exp x y : 0 < x -> power x y = exp (y * ln x).
Proof. intros H. unfold power. now destruct (Rlt_dec 0 x). Qed.

Lemma power_IZR x z : power x (IZR z) = powerRZ x z.
Proof.
  unfold power. destruct (Rlt_dec 0 x); [now rewrite powerRZ_Rpower |].
  now rewrite whether_true, Int_part_IZR.
Qed.

Lemma power_INR x n : power x (INR n) = x ^ n.
Proof. now rewrite INR_IZR_INZ, power_IZR, pow_powerRZ. Qed.

Lemma power_domain x y :
  integer y -> y >= 0 -> x > 0 \/ x = 0 /\ y >= 0 \/ x < 0 /\ integer y.
Proof. intros. destruct (Rtotal_order x 0) as [? | [? | ?]]; tauto. Qed.

Lemma ln_tangent x y : 0 < x -> 0 < y -> y * (ln x - ln y) <= x - y.
Proof.
  intros Hx Hy. pose proof (exp_ineq1_le (ln x - ln y)) as H.
  unfold Rminus at 2 in H. rewrite exp_plus, exp_Ropp, !exp_ln in H by auto.
  apply (Rmult_le_compat_l y) in H; [| lra]. replace (y * (x * / y)) with x in H by (field; lra).
  lra.
Qed.

(* Derivatives. [slope] differentiates an expression, and leaves its side conditions. *)

Notation D := derivable_pt_lim.

Lemma D_is f x l l' : D f x l -> l = l' -> D f x l'.
Proof. now intros H <-. Qed.

Lemma D_continuous f x l : D f x l -> continuity_pt f x.
Proof. intros H. apply derivable_continuous_pt. now exists l. Qed.

Lemma D_pow f n x l : D f x l -> D (fun t => f t ^ n) x (INR n * f x ^ pred n * l).
Proof.
  intros H. apply (derivable_pt_lim_comp f (fun y => y ^ n)); auto using derivable_pt_lim_pow.
Qed.

Create HintDb slopes.
#[export] Hint Resolve derivable_pt_lim_exp derivable_pt_lim_sin derivable_pt_lim_cos : slopes.

Ltac slope :=
  lazymatch goal with
  | |- D (fun _ => ?c) _ _ => apply (derivable_pt_lim_const c)
  | |- D (fun t => t) _ _ => apply derivable_pt_lim_id
  | |- D (fun t => @?f t + @?g t) _ _ => eapply (derivable_pt_lim_plus f g); slope
  | |- D (fun t => @?f t - @?g t) _ _ => eapply (derivable_pt_lim_minus f g); slope
  | |- D (fun t => @?f t * @?g t) _ _ => eapply (derivable_pt_lim_mult f g); slope
  | |- D (fun t => @?f t / @?g t) _ _ =>
    lazymatch g with
    | fun _ => ?c => eapply (derivable_pt_lim_div_scal f); slope
    | _ => eapply (derivable_pt_lim_div f g); [slope | slope |]
    end
  | |- D (fun t => - @?f t) _ _ => eapply (derivable_pt_lim_opp f); slope
  | |- D (fun t => @?f t ^ ?n) _ _ => eapply (D_pow f n); slope
  | |- D (fun t => ?h t) ?x ?l => change (D h x l); outer
  | |- D (fun t => ?h (@?f t)) _ _ => eapply (derivable_pt_lim_comp f h); [slope | outer]
  | _ => outer
  end
with outer :=
  lazymatch goal with
  | |- D ln _ _ => apply derivable_pt_lim_ln
  | _ => try solve [eauto with slopes]
  end.

(* The mean value theorem: the mean slope has each property that all slopes have. *)
Lemma mean_slope (P : R -> Prop) f a b :
  a < b -> (forall t, a <= t <= b -> continuity_pt f t) ->
  (forall t, a < t < b -> exists l, D f t l /\ P l) -> exists l, P l /\ f b - f a = l * (b - a).
Proof.
  intros Hab Hc Hd.
  assert (pr : forall t, a < t < b -> derivable_pt f t).
  { intros t Ht. exists (the (D f t)). destruct (Hd t Ht) as (l & Hl & _).
    rewrite (the_is _ l); eauto using uniqueness_limite. }
  destruct (MVT f id a b pr (fun t _ => derivable_pt_id t) Hab Hc) as (c & Hin & E).
  { intros. apply derivable_continuous_pt, derivable_pt_id. }
  destruct (Hd c Hin) as (l & Hl & HP). exists l. split; auto.
  rewrite derive_pt_id, (derive_pt_eq_0 _ _ l _ Hl) in E. unfold id in E. lra.
Qed.

Lemma mean_slope_smooth (P : R -> Prop) f a b :
  a < b -> (forall t, a <= t <= b -> exists l, D f t l /\ (a < t < b -> P l)) ->
  exists l, P l /\ f b - f a = l * (b - a).
Proof.
  intros Hab H. apply mean_slope; auto; intros t Ht; destruct (H t) as (l & Hl & HP); try lra;
    eauto using D_continuous.
Qed.

Lemma rising f a b :
  a <= b -> (forall t, a <= t <= b -> exists l, D f t l /\ (a < t < b -> 0 <= l)) -> f a <= f b.
Proof.
  intros [Hab | ->] H; [| lra]. destruct (mean_slope_smooth (Rle 0) f a b Hab H) as (l & ? & ?).
  nra.
Qed.

Lemma rising_strictly f a b :
  a < b -> (forall t, a <= t <= b -> exists l, D f t l /\ (a < t < b -> 0 < l)) -> f a < f b.
Proof. intros Hab H. destruct (mean_slope_smooth (Rlt 0) f a b Hab H) as (l & ? & ?). nra. Qed.

Lemma level f a b :
  a <= b -> (forall t, a <= t <= b -> exists l, D f t l /\ (a < t < b -> 0 = l)) -> f a = f b.
Proof.
  intros [Hab | ->] H; auto. destruct (mean_slope_smooth (eq 0) f a b Hab H) as (l & <- & ?). lra.
Qed.

(* Notes as [Hends] what one of these three lemmas says of f between a and b. The first goal left
   is the condition on the slope at a point t between them. *)
Ltac compare_ends lemma f a b :=
  let K := fresh in
  epose proof (lemma f a b) as K; cbv beta in K;
  lazymatch type of K with
  | _ -> _ -> ?C => assert (Hends : C);
    [ apply K; clear K; [lra |]; intros t Ht; eexists; split;
      [slope; try lra | intros Hinside; cbv beta]
    | clear K ]
  end.

(* A function with a falling slope lies above its chords. *)
Lemma above_chords f f' a x b :
  a <= x <= b -> (forall t, a <= t <= b -> D f t (f' t)) ->
  (forall s t, a <= s -> s < t -> t <= b -> f' t <= f' s) ->
  (b - a) * f x >= (b - x) * f a + (x - a) * f b.
Proof.
  intros Hx Hd Hfall.
  assert (f a - f' x * a <= f x - f' x * x).
  { apply (rising (fun t => f t - f' x * t)); [lra |]. intros t Ht. eexists. split.
    - slope. apply Hd. lra.
    - intros. pose proof (Hfall t x). lra. }
  assert (f' x * x - f x <= f' x * b - f b).
  { apply (rising (fun t => f' x * t - f t)); [lra |]. intros t Ht. eexists. split.
    - slope. apply Hd. lra.
    - intros. pose proof (Hfall x t). lra. }
  assert (0 <= (b - x) * (f x - f' x * x - (f a - f' x * a))) by (apply Rmult_le_pos; lra).
  assert (0 <= (x - a) * (f' x * b - f b - (f' x * x - f x))) by (apply Rmult_le_pos; lra).
  lra.
Qed.
