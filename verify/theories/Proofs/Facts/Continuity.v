(* What the premises of the rules about functions give: continuity on a closed interval, a
   derivative inside it, and limits at the ends of an open one. *)

From Coq Require Import Reals Lra.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools Proofs.Facts.Integrals.
Local Open Scope R_scope.

(* Keep the function constant beyond both ends. *)
Lemma extension (f : partial) a b : a <= b -> (forall t, a <= t <= b -> regular f t) ->
  exists g, continuity g /\ forall t, a <= t <= b -> g t = f t.
Proof.
  intros Hab H. set (clamp t := if Rle_dec t a then a else if Rle_dec b t then b else t).
  assert (Hin : forall t, a <= clamp t <= b /\ (a <= t <= b -> clamp t = t)).
  { intros t. unfold clamp. destruct (Rle_dec t a), (Rle_dec b t); lra. }
  exists (fun t => f (clamp t)). split; [| intros t Ht; f_equal; now apply Hin].
  intros t. apply continuous_iff. intros eps Heps.
  destruct (proj2 (H (clamp t) (proj1 (Hin t))) eps Heps) as (d & Hd & N).
  exists d. split; auto. intros u Hu. apply N; [apply H, Hin |].
  rewrite Rabs_between in *. unfold clamp.
  destruct (Rle_dec t a), (Rle_dec b t), (Rle_dec u a), (Rle_dec b u); lra.
Qed.

Lemma regular_on (f : partial) a b :
  a <= b -> (forall t, a <= t <= b -> regular f t) -> continuous_on f a b.
Proof. intros Hab H. destruct (extension f a b Hab H) as (g & ? & ?). exists g. auto. Qed.

Lemma continuous_on_smooth F f a b : (forall t, a <= t <= b -> D F t (f t)) -> continuous_on F a b.
Proof. exists F. eauto using D_continuous. Qed.

Lemma continuous_on_mult f g a b :
  continuous_on f a b -> continuous_on g a b -> continuous_on (fun t => f t * g t) a b.
Proof.
  intros [F HF] [G HG]. exists (fun t => F t * G t). intros t Ht.
  destruct (HF t Ht) as [<- ?], (HG t Ht) as [<- ?]. split; auto. now apply continuity_pt_mult.
Qed.

Lemma continuous_on_mixture f g p q a b :
  continuous_on f a b -> continuous_on g a b -> continuous_on (fun t => p * f t + q * g t) a b.
Proof.
  intros [F HF] [G HG]. exists (fun t => p * F t + q * G t). intros t Ht.
  destruct (HF t Ht) as [<- ?], (HG t Ht) as [<- ?]. split; auto.
  apply continuity_pt_plus; now apply continuity_pt_scal.
Qed.

Lemma mean_slope_regular (P : R -> Prop) (f f' : partial) a b :
  is_slope f f' -> a < b -> (forall t, a <= t <= b -> regular f t) ->
  (forall t, a < t < b -> domain f' t /\ P (f' t)) -> exists l, P l /\ f b - f a = l * (b - a).
Proof.
  intros Hs Hab Hr Hd. destruct (extension f a b) as (g & Hc & E); auto; [lra |].
  rewrite <- !E by lra. apply mean_slope; auto. intros t Ht. exists (f' t). split; [| now apply Hd].
  apply (derivable_pt_lim_locally_ext f g t a b); auto.
  - intros. symmetry. apply E. lra.
  - apply (Hs a t b); auto; [intros; apply Hr; lra | now apply Hd].
Qed.

(* If g and f(g) are continuous on [a, b], then so is f on an interval that is g's range. For y
   in it, |g(t) - y| + max(0, eps - |f(g(t)) - f(y)|) is never 0, and its minimum is delta. *)
Lemma continuous_on_range (f g h : R -> R) a b :
  a <= b -> continuity g -> continuity h -> (forall t, a <= t <= b -> h t = f (g t)) ->
  exists low high, continuous_on f low high /\ forall t, a <= t <= b -> low <= g t <= high.
Proof.
  intros Hab Hg Hh E.
  destruct (continuity_ab_min g a b Hab) as (t0 & Hlow & H0); auto.
  destruct (continuity_ab_maj g a b Hab) as (t1 & Hhigh & H1); auto.
  exists (g t0), (g t1). split; [| auto].
  set (reached y := exists t, a <= t <= b /\ g t = y).
  apply (regular_on (Partial reached f)); auto. intros y Hy. split; simpl.
  - assert (C : continuity (fun t => g t - y)) by (intros t; reg).
    destruct (Rle_lt_dec t0 t1);
      [destruct (IVT_cor _ t0 t1 C) as (t & ? & ?) | destruct (IVT_cor _ t1 t0 C) as (t & ? & ?)];
      try (exists t; lra); nra.
  - intros eps Heps. set (room t := eps - Rabs (h t - f y)).
    set (gap t := Rabs (g t - y) + (room t + Rabs (room t))).
    assert (Cabs : forall k c, continuity k -> continuity (fun t => Rabs (k t - c))).
    { intros k c Hk. apply (continuity_comp (fun t => k t - c) Rabs), Rcontinuity_abs.
      apply continuity_minus; auto. now apply continuity_const. }
    assert (Croom : continuity room)
      by (apply continuity_minus; [now apply continuity_const | auto]).
    destruct (continuity_ab_min gap a b Hab) as (s & Hmin & Hs).
    { intros t _. apply continuity_plus; auto. apply continuity_plus; auto.
      apply (continuity_comp room Rabs); auto using Rcontinuity_abs. }
    exists (gap s). split.
    + unfold gap. destruct (Req_dec (g s) y) as [K | K].
      * unfold room. rewrite E, K, !Rminus_eq_0, Rabs_R0, Rabs_pos_eq; auto; lra.
      * unfold Rabs. destruct (Rcase_abs (g s - y)), (Rcase_abs (room s)); lra.
    + intros u (t & Ht & <-) Hu. specialize (Hmin t Ht). rewrite <- E by auto.
      enough (0 < room t) by (unfold room in *; lra).
      unfold gap at 2, Rabs at 2 in Hmin. destruct (Rcase_abs (room t)); lra.
Qed.

(* Limits. *)

Lemma the_function_limit f : ex (has_limit f) -> has_limit f (the (has_limit f)).
Proof.
  intros [v Hv]. rewrite (the_is _ v); auto. intros w [Hfar Hw]. destruct Hv as [_ Hv].
  enough (K : forall eps, 0 < eps -> - (2 * eps) < w - v < 2 * eps).
  { apply Rle_antisym; apply le_by_any; intros eps Heps; specialize (K (eps / 2)); lra. }
  intros eps Heps. destruct (Hv eps Heps) as [M HM], (Hw eps Heps) as [N HN].
  destruct (Hfar (Rmax M N)) as (x & Hx & Hd). apply Rmax_Rlt in Hx as [H1 H2].
  specialize (HM x H1 Hd). specialize (HN x H2 Hd). rewrite Rabs_between in *. lra.
Qed.

Lemma beyond (f : partial) least eps : ex (has_limit f) -> 0 < eps ->
  exists M, least < M /\ forall t, M <= t -> domain f t -> Rabs (f t - the (has_limit f)) < eps.
Proof.
  intros H Heps. destruct (proj2 (the_function_limit f H) eps Heps) as [M HM].
  exists (Rmax least M + 1). pose proof (Rmax_l least M). pose proof (Rmax_r least M).
  split; [lra |]. intros. apply HM; auto. lra.
Qed.

(* F at a point that comes to the lower end p, or the upper end q, as t grows. *)
Definition towards_lower (F : partial) p :=
  match p with
  | Finite a => Partial (fun t => t <> 0 /\ domain F (a + 1 / t)) (fun t => F (a + 1 / t))
  | _ => Partial (fun t => domain F (- t)) (fun t => F (- t))
  end.

Definition towards_upper (F : partial) q :=
  match q with
  | Finite b => Partial (fun t => t <> 0 /\ domain F (b + -1 / t)) (fun t => F (b + -1 / t))
  | _ => F
  end.

Lemma reciprocal_beyond gap M : 0 < gap -> / gap < M ->
  0 < / M < gap /\ forall d, 0 < d <= / M -> M <= / d /\ / d <> 0.
Proof.
  intros Hgap H. pose proof (Rinv_0_lt_compat _ Hgap). split.
  - split; [apply Rinv_0_lt_compat; lra |]. rewrite <- (Rinv_inv gap).
    apply Rinv_lt_contravar; nra.
  - intros d Hd. assert (M <= / d); [| lra]. rewrite <- (Rinv_inv M). apply Rinv_le_contravar; lra.
Qed.

Lemma lower_limit (F : partial) p q m :
  inside p q m -> (forall t, inside p q t -> domain F t) -> ex (has_limit (towards_lower F p)) ->
  from_above F p (the (has_limit (towards_lower F p))).
Proof.
  intros [Hp Hq] Hd H eps Heps.
  assert (Hdom : forall t, below p (Finite t) -> t <= m -> domain F t).
  { intros t Ht Htm. apply Hd, (inside_between p q t m); auto. lra. }
  destruct p as [| a |]; [| | easy].
  - destruct (beyond _ (- m) eps H Heps) as (M & HM & N). exists (- M). split; auto.
    intros t _ Ht. specialize (N (- t)). cbn [towards_lower domain value_at] in *.
    rewrite Ropp_involutive in N. apply N, Hdom; auto; lra.
  - destruct (beyond _ (/ (m - a)) eps H Heps) as (M & HM & N).
    cbn [below towards_lower domain value_at] in *.
    destruct (reciprocal_beyond (m - a) M) as [Hr K]; try lra. exists (a + / M). split; [lra |].
    intros t Ht HtM. destruct (K (t - a)); [lra |]. specialize (N (/ (t - a))).
    replace (a + 1 / / (t - a)) with t in N by (field; lra). apply N; auto.
    split; [auto | apply Hdom; lra].
Qed.

Lemma upper_limit (F : partial) p q m :
  inside p q m -> (forall t, inside p q t -> domain F t) -> ex (has_limit (towards_upper F q)) ->
  from_below F q (the (has_limit (towards_upper F q))).
Proof.
  intros [Hp Hq] Hd H eps Heps.
  assert (Hdom : forall t, below (Finite t) q -> m <= t -> domain F t).
  { intros t Ht Htm. apply Hd, (inside_between p q m t); auto. lra. }
  destruct q as [| b |]; [easy | |].
  - destruct (beyond _ (/ (b - m)) eps H Heps) as (M & HM & N).
    cbn [below towards_upper domain value_at] in *.
    destruct (reciprocal_beyond (b - m) M) as [Hr K]; try lra. exists (b - / M). split; [lra |].
    intros t Ht HtM. destruct (K (b - t)); [lra |]. specialize (N (/ (b - t))).
    replace (b + -1 / / (b - t)) with t in N by (field; lra). apply N; auto.
    split; [auto | apply Hdom; lra].
  - destruct (beyond _ m eps H Heps) as (M & HM & N). exists M. split; auto.
    intros t _ Ht. apply N, Hdom; auto; lra.
Qed.

Lemma improper_by_limits (F F' f : partial) p q :
  is_slope F F' -> (forall t, inside p q t -> regular f t /\ regular F t) ->
  (forall t, inside p q t -> domain F' t /\ domain f t /\ F' t = f t) -> below p q ->
  ex (has_limit (towards_lower F p)) -> ex (has_limit (towards_upper F q)) ->
  has_integral f p q (the (has_limit (towards_upper F q)) - the (has_limit (towards_lower F p))).
Proof.
  intros Hs Hr Hd Hpq Hlow Hhigh. left.
  assert (exists m, inside p q m) as [m Hm].
  { unfold inside. destruct p as [| x |], q as [| y |]; simpl in *; try tauto;
      [exists (y - 1) | exists 0 | exists ((x + y) / 2) | exists (x + 1)]; lra. }
  assert (Hdom : forall t, inside p q t -> domain F t) by (intros t Ht; apply (Hr t Ht)).
  apply (improper_antiderivative f F); eauto using lower_limit, upper_limit.
  intros t Ht. destruct (Hd t Ht) as (Hdt & _ & <-).
  assert (exists a, below p (Finite a) /\ a < t) as (a & Ha & Hat).
  { destruct Ht, p as [| x |]; simpl in *; [exists (t - 1) | exists ((x + t) / 2) | easy]; lra. }
  assert (exists b, below (Finite b) q /\ t < b) as (b & Hb & Htb).
  { destruct Ht, q as [| y |]; simpl in *; [easy | exists ((y + t) / 2) | exists (t + 1)]; lra. }
  split.
  - apply (continuous_inside f a b); auto. apply regular_on; [lra |].
    intros. now apply Hr, (inside_between p q a b).
  - apply (Hs a t b); auto. intros. apply Hr, (inside_between p q a b); auto. lra.
Qed.
