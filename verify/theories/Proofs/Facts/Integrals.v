(* The integral of a continuous function is a difference of values of an antiderivative. This is
   the only file that works with Riemann's integral itself. *)

From Coq Require Import Reals Lra.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools.
Local Open Scope R_scope.

Definition inside (p q : edge) (t : R) := below p (Finite t) /\ below (Finite t) q.

Lemma inside_between p q a b t :
  below p (Finite a) -> below (Finite b) q -> a <= t <= b -> inside p q t.
Proof. destruct p, q; unfold inside; simpl; lra. Qed.

Lemma near_the_ends p q c d : below p q -> below p (Finite c) -> below (Finite d) q ->
  exists a b, below p (Finite a) /\ a <= c /\ a < b /\ d <= b /\ below (Finite b) q.
Proof.
  intros Hpq Hc Hd.
  assert (exists a b, below p (Finite a) /\ a < b /\ below (Finite b) q) as (a & b & H).
  { destruct p as [| x |], q as [| y |]; simpl in *; try tauto;
      [exists (y - 2), (y - 1) | exists 0, 1 | exists ((2 * x + y) / 3), ((x + 2 * y) / 3)
      | exists (x + 1), (x + 2)]; lra. }
  exists (Rmin a c), (Rmax b d). unfold Rmin, Rmax.
  destruct (Rle_dec a c), (Rle_dec b d); clauses.
Qed.

Lemma below_min p c d : below p (Finite c) -> below p (Finite d) -> below p (Finite (Rmin c d)).
Proof. intros. now apply Rmin_case. Qed.

Lemma below_max q c d : below (Finite c) q -> below (Finite d) q -> below (Finite (Rmax c d)) q.
Proof. intros. now apply Rmax_case. Qed.

Lemma riemann_le f g r s a b v w :
  a < b -> has_riemann f a b v -> has_riemann g a b w ->
  (forall t, a <= t <= b -> r * f t <= s * g t) -> r * v <= s * w.
Proof.
  intros Hab [If <-] [Ig <-] H. pose proof (RiemannInt_P14 a b 0) as I0.
  pose proof (RiemannInt_P13 I0 If (RiemannInt_P10 r I0 If)).
  pose proof (RiemannInt_P13 I0 Ig (RiemannInt_P10 s I0 Ig)).
  enough (RiemannInt (RiemannInt_P10 r I0 If) <= RiemannInt (RiemannInt_P10 s I0 Ig)) by lra.
  apply RiemannInt_P19; [lra |]. intros t Ht. specialize (H t). lra.
Qed.

Lemma improper_le f g r s p q v w :
  has_improper f p q v -> has_improper g p q w ->
  (forall t, inside p q t -> r * f t <= s * g t) -> r * v <= s * w.
Proof.
  intros [Hpq Hf] [_ Hg] H. apply le_by_any. intros eps Heps.
  pose proof (Rabs_pos r). pose proof (Rabs_pos s). set (e := eps / (Rabs r + Rabs s + 1)).
  assert (He : 0 < e) by (apply Rdiv_lt_0_compat; lra).
  assert (eps = e * (Rabs r + Rabs s + 1)) by (unfold e; field; lra). clearbody e.
  destruct (Hf e He) as (c & d & Hc & Hd & Nf), (Hg e He) as (c' & d' & Hc' & Hd' & Ng).
  destruct (near_the_ends p q (Rmin c c') (Rmax d d')) as (a & b & Ha & Hac & Hab & Hdb & Hb);
    auto using below_min, below_max.
  destruct (Nf a b) as (v' & Iv & Ev); eauto using Rle_trans, Rmin_l, Rmax_l.
  destruct (Ng a b) as (w' & Iw & Ew); eauto using Rle_trans, Rmin_r, Rmax_r.
  assert (L : r * v' <= s * w').
  { apply (riemann_le f g r s a b); auto. intros. now apply H, (inside_between p q a b). }
  rewrite Rabs_minus_sym in Ev.
  assert (K : forall k x, Rabs x < e -> k * x <= Rabs k * e).
  { intros k x Hx. apply Rle_trans with (1 := Rle_abs _). rewrite Rabs_mult.
    apply Rmult_le_compat_l; [apply Rabs_pos | lra]. }
  apply (K r) in Ev. apply (K s) in Ew. lra.
Qed.

Lemma improper_unique f p q v w : has_improper f p q v -> has_improper f p q w -> v = w.
Proof.
  intros Hv Hw. enough (1 * v <= 1 * w /\ 1 * w <= 1 * v) by lra.
  split; apply (improper_le f f _ _ p q); auto using Rle_refl.
Qed.

Lemma below_one_way p q : below p q -> below q p -> False.
Proof. destruct p, q; simpl; lra. Qed.

Lemma integral_upwards f p q v : below p q -> has_integral f p q v -> has_improper f p q v.
Proof. intros H [? | [[? _] | [-> _]]]; auto; exfalso; eauto using below_one_way. Qed.

Lemma the_integral f p q v : has_integral f p q v -> the (has_integral f p q) = v.
Proof.
  intros Hv. apply the_is; auto. intros w Hw.
  destruct Hv as [Hv | [Hv | [E ->]]], Hw as [Hw | [Hw | [E' ->]]]; subst; auto;
    try (pose proof (improper_unique _ _ _ _ _ Hv Hw); lra);
    exfalso; try apply proj1 in Hv; try apply proj1 in Hw; eauto using below_one_way.
Qed.

Lemma riemann_antiderivative f F a b :
  a < b -> (forall t, a <= t <= b -> continuity_pt f t /\ D F t (f t)) ->
  has_riemann f a b (F b - F a).
Proof.
  intros Hab H. assert (h : a <= b) by lra.
  assert (Hc : forall t, a <= t <= b -> continuity_pt f t) by (intros; now apply H).
  exists (continuity_implies_RiemannInt h Hc). rewrite (RiemannInt_P20 h (FTC_P1 h Hc)).
  pose proof (fun t => @RiemannInt_P28 f a b t h Hc) as HP.
  set (P := primitive h (FTC_P1 h Hc)) in *.
  assert (HF : forall t, a <= t <= b -> D F t (f t)) by (intros; now apply H).
  compare_ends level (fun t => F t - P t) a b; lra.
Qed.

(* F tends to v at the lower end p, or at the upper end q. *)
Definition from_above (F : R -> R) p v := forall eps, 0 < eps ->
  exists c, below p (Finite c) /\ forall a, below p (Finite a) -> a <= c -> Rabs (F a - v) < eps.

Definition from_below (F : R -> R) q v := forall eps, 0 < eps ->
  exists d, below (Finite d) q /\ forall b, below (Finite b) q -> d <= b -> Rabs (F b - v) < eps.

Lemma improper_antiderivative f F p q v w :
  below p q -> (forall t, inside p q t -> continuity_pt f t /\ D F t (f t)) ->
  from_above F p v -> from_below F q w -> has_improper f p q (w - v).
Proof.
  intros Hpq H Hv Hw. split; auto. intros eps Heps.
  destruct (Hv (eps / 2)) as (c & Hc & Nc), (Hw (eps / 2)) as (d & Hd & Nd); try lra.
  exists c, d. clauses. exists (F b - F a). split.
  - apply riemann_antiderivative; eauto using inside_between.
  - specialize (Nc a H0 H1). specialize (Nd b H4 H3). rewrite Rabs_between in *. lra.
Qed.

(* Continuity, with epsilon and delta. *)
Lemma continuous_iff f t : continuity_pt f t <->
  forall eps, 0 < eps -> exists d, 0 < d /\ forall u, Rabs (u - t) < d -> Rabs (f u - f t) < eps.
Proof.
  split; intros H eps Heps; destruct (H eps Heps) as (d & Hd & N); exists d; split; auto.
  - intros u Hu. destruct (Req_dec t u) as [-> | Hne].
    + apply Rabs_between. lra.
    + apply (N u). repeat split; auto.
  - intros u [_ Hu]. now apply N.
Qed.

(* On [a, b], f agrees with a function that is continuous there. *)
Definition continuous_on (f : R -> R) a b :=
  exists g, forall t, a <= t <= b -> g t = f t /\ continuity_pt g t.

Lemma continuous_inside f a b t : continuous_on f a b -> a < t < b -> continuity_pt f t.
Proof.
  intros [g H] Ht. apply (continuity_pt_locally_ext g f (Rmin (t - a) (b - t))).
  - apply Rmin_case; lra.
  - intros u Hu. apply H. apply Rabs_between in Hu.
    pose proof (Rmin_l (t - a) (b - t)). pose proof (Rmin_r (t - a) (b - t)). lra.
  - apply H. lra.
Qed.

Lemma antiderivative f a b :
  a <= b -> continuous_on f a b -> exists F, forall t, a <= t <= b -> D F t (f t).
Proof.
  intros h [g H]. assert (Hc : forall t, a <= t <= b -> continuity_pt g t) by (intros; now apply H).
  exists (primitive h (FTC_P1 h Hc)). intros t Ht. destruct (H t Ht) as [<- _].
  now apply RiemannInt_P28.
Qed.

(* The fundamental theorem, for any two points a and b of an interval. *)
Lemma fundamental f F low high a b :
  continuous_on f low high -> continuous_on F low high ->
  (forall t, low < t < high -> D F t (f t)) -> low <= a <= high -> low <= b <= high ->
  has_integral f (Finite a) (Finite b) (F b - F a).
Proof.
  intros Hf [G HG] HF.
  assert (K : forall a b, low <= a -> a < b -> b <= high ->
              has_improper f (Finite a) (Finite b) (F b - F a)).
  { clear a b. intros a b Ha Hab Hb.
    assert (Near : forall x, a <= x <= b -> forall eps, 0 < eps -> exists d, 0 < d < b - a /\
                   forall u, a <= u <= b -> - d <= u - x <= d -> Rabs (F u - F x) < eps).
    { intros x Hx eps Heps. destruct (HG x) as [<- C]; [lra |].
      destruct (proj1 (continuous_iff G x) C eps Heps) as (d & Hd & N).
      exists (Rmin d (b - a) / 2). unfold Rmin. destruct (Rle_dec d (b - a)); split; try lra.
      all: intros u Hu Hux; destruct (HG u) as [<- _]; [| apply N, Rabs_between]; lra. }
    apply (improper_antiderivative f F); auto.
    - intros t [H1 H2]. simpl in *. split; [apply (continuous_inside f low high) | apply HF];
        auto; lra.
    - intros eps Heps. destruct (Near a) with eps as (d & Hd & N); try lra.
      exists (a + d). simpl. clauses. apply N; lra.
    - intros eps Heps. destruct (Near b) with eps as (d & Hd & N); try lra.
      exists (b - d). simpl. clauses. apply N; lra. }
  intros Ha Hb. destruct (Rtotal_order a b) as [L | [-> | L]].
  - left. apply K; lra.
  - right. right. split; auto. lra.
  - right. left. replace (- (F b - F a)) with (F a - F b) by lra. apply K; lra.
Qed.

Lemma fundamental_smooth f F low high a b :
  continuous_on f low high -> (forall t, low <= t <= high -> D F t (f t)) ->
  low <= a <= high -> low <= b <= high -> has_integral f (Finite a) (Finite b) (F b - F a).
Proof.
  intros Hf HF. apply fundamental; auto.
  - exists F. eauto using D_continuous.
  - intros. apply HF. lra.
Qed.

(* The integral from 0 to x. *)
Definition area (f : R -> R) (x : R) := the (has_integral f (Finite 0) (Finite x)).

Lemma area_0 f : area f 0 = 0.
Proof. apply the_integral. right. now right. Qed.

Lemma D_area f x : continuity f -> D (area f) x (f x).
Proof.
  intros Hc. set (r := Rabs x + 1).
  assert (Hx : - r < x < r) by (apply Rabs_between; unfold r; lra).
  assert (Hon : continuous_on f (- r) r) by (exists f; auto).
  destruct (antiderivative f (- r) r) as [F HF]; auto; [lra |].
  apply (derivable_pt_lim_locally_ext (fun t => F t - F 0) _ x (- r) r); auto.
  - intros t Ht. symmetry. apply the_integral, (fundamental_smooth f F (- r) r); auto; lra.
  - eapply D_is; [slope; apply HF |]; lra.
Qed.
