(* The laws of expectation and probability: linearity, order, bind, products, conditioning and
   the union bound. *)

From Coq Require Import ClassicalDedekindReals Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Proofs.Sums.
Import ListNotations.
Local Open Scope R_scope.

(* Indicators *)

Lemma indicator_cases (P : Prop) : (P /\ indicator P = 1) \/ (~ P /\ indicator P = 0).
Proof. unfold indicator. destruct (sig_not_dec P); [left; split; [now apply NNPP |] |]; auto. Qed.

Lemma indicator_true (P : Prop) : P -> indicator P = 1.
Proof. destruct (indicator_cases P); tauto. Qed.

Lemma indicator_false (P : Prop) : ~ P -> indicator P = 0.
Proof. destruct (indicator_cases P); tauto. Qed.

Lemma indicator_range P : 0 <= indicator P <= 1.
Proof. destruct (indicator_cases P) as [[_ ->] | [_ ->]]; lra. Qed.

Lemma indicator_bool b : indicator (b = true) = if b then 1 else 0.
Proof. destruct b; [now apply indicator_true | now apply indicator_false]. Qed.

(* Splits on every indicator in the goal. *)
Ltac indicators :=
  repeat match goal with
  | |- context [indicator ?P] => destruct (indicator_cases P) as [[? ->] | [? ->]]
  end.

(* Expectation is linear, whatever the weights. *)

Lemma expect_ext {A} (D : distribution A) f g : (forall a, f a = g a) -> expect D f = expect D g.
Proof. intros H. apply sum_ext. intros. now rewrite H. Qed.

Lemma expect_plus {A} (D : distribution A) f g :
  expect D (fun a => f a + g a) = expect D f + expect D g.
Proof. unfold expect. rewrite <- sum_plus. apply sum_ext. intros. ring. Qed.

Lemma expect_minus {A} (D : distribution A) f g :
  expect D (fun a => f a - g a) = expect D f - expect D g.
Proof. unfold expect. rewrite <- sum_minus. apply sum_ext. intros. ring. Qed.

Lemma expect_scale {A} (D : distribution A) c f : expect D (fun a => c * f a) = c * expect D f.
Proof. unfold expect. rewrite <- sum_scale. apply sum_ext. intros. ring. Qed.

Lemma expect_scale_r {A} (D : distribution A) c f : expect D (fun a => f a * c) = expect D f * c.
Proof. unfold expect. rewrite <- sum_scale_r. apply sum_ext. intros. ring. Qed.

Lemma expect_sum {A B} (D : distribution A) (f : B -> A -> R) l :
  expect D (fun a => sum (fun b => f b a) l) = sum (fun b => expect D (f b)) l.
Proof. unfold expect. rewrite sum_swap. apply sum_ext. intros. now rewrite sum_scale. Qed.

Lemma expect_swap {A B} (D : distribution A) (E : distribution B) f :
  expect D (fun a => expect E (fun b => f a b)) = expect E (fun b => expect D (fun a => f a b)).
Proof.
  unfold expect at 2. rewrite expect_sum. apply sum_ext. intros. now rewrite expect_scale.
Qed.

Lemma expect_ret {A} (a : A) f : expect (ret a) f = f a.
Proof. unfold expect. simpl. ring. Qed.

Lemma expect_bind {A B} (D : distribution A) (next : A -> distribution B) f :
  expect (bind D next) f = expect D (fun a => expect (next a) f).
Proof.
  unfold expect, bind. rewrite sum_flat_map. apply sum_ext. intros.
  rewrite sum_map, <- sum_scale. apply sum_ext. intros. simpl. ring.
Qed.

Lemma expect_coin p f : expect (coin p) f = p * f true + (1 - p) * f false.
Proof. unfold expect. simpl. ring. Qed.

Lemma expect_uniform {A} (l : list A) f : expect (uniform l) f = sum f l / INR (length l).
Proof. unfold expect, uniform. rewrite sum_map. simpl. rewrite sum_scale. apply Rmult_comm. Qed.

Lemma expect_independent {A} (D : distribution A) Ds f :
  expect (independent (D :: Ds)) f
  = expect D (fun a => expect (independent Ds) (fun rest => f (a :: rest))).
Proof.
  cbn [independent]. rewrite expect_bind. apply expect_ext. intros.
  rewrite expect_bind. apply expect_ext. intros. apply expect_ret.
Qed.

Lemma expect_iid_0 {A} (D : distribution A) f : expect (iid D 0) f = f [].
Proof. apply expect_ret. Qed.

Lemma expect_iid_S {A} (D : distribution A) m f :
  expect (iid D (S m)) f = expect D (fun a => expect (iid D m) (fun rest => f (a :: rest))).
Proof. apply expect_independent. Qed.

Lemma expect_one {A} (D : distribution A) : expect D (fun _ => 1) = sum fst D.
Proof. apply sum_ext. intros. ring. Qed.

(* With true chances, it is monotone too. Only possible outcomes matter. *)

Lemma expect_const {A} (D : distribution A) c : is_distribution D -> expect D (fun _ => c) = c.
Proof. intros [_ H]. unfold expect. rewrite (sum_scale_r c fst), H. ring. Qed.

Lemma expect_le {A} (D : distribution A) f g :
  is_distribution D -> (forall a, possible D a -> f a <= g a) -> expect D f <= expect D g.
Proof.
  intros [Hw _] H. apply sum_le. intros [w a] Hin. simpl.
  destruct (Hw _ Hin) as [Hpos | Hzero]; simpl in *; [| subst; lra].
  apply Rmult_le_compat_l; [lra |]. apply H. now exists w.
Qed.

Lemma expect_eq {A} (D : distribution A) f g :
  is_distribution D -> (forall a, possible D a -> f a = g a) -> expect D f = expect D g.
Proof. intros HD H. apply Rle_antisym; apply expect_le; auto; intros; rewrite H; auto; lra. Qed.

Lemma expect_le_const {A} (D : distribution A) f c :
  is_distribution D -> (forall a, possible D a -> f a <= c) -> expect D f <= c.
Proof. intros HD H. rewrite <- (expect_const D c HD). now apply expect_le. Qed.

Lemma expect_ge_const {A} (D : distribution A) f c :
  is_distribution D -> (forall a, possible D a -> c <= f a) -> c <= expect D f.
Proof. intros HD H. rewrite <- (expect_const D c HD) at 1. now apply expect_le. Qed.

(* Every construction gives a distribution. *)

Lemma ret_distribution {A} (a : A) : is_distribution (ret a).
Proof. split; simpl; [intros e [<- | []]; simpl |]; lra. Qed.

Lemma bind_distribution {A B} (D : distribution A) (next : A -> distribution B) :
  is_distribution D -> (forall a, In a (map snd D) -> is_distribution (next a)) ->
  is_distribution (bind D next).
Proof.
  intros [Hw H1] H. split.
  - intros e He. apply in_flat_map in He as (e1 & He1 & He).
    apply in_map_iff in He as (e2 & <- & He2). apply Rmult_le_pos; [auto |].
    apply (H (snd e1)); auto using in_map.
  - rewrite <- expect_one, expect_bind, <- H1 at 1. apply sum_ext. intros e He.
    rewrite expect_const; [ring | auto using in_map].
Qed.

Lemma independent_distribution {A} (Ds : list (distribution A)) :
  (forall D, In D Ds -> is_distribution D) -> is_distribution (independent Ds).
Proof.
  induction Ds; intros H; [apply ret_distribution |]. cbn [independent].
  apply bind_distribution; [apply H; now left |]. intros.
  apply bind_distribution; [apply IHDs; intros; apply H; now right |].
  intros. apply ret_distribution.
Qed.

Lemma iid_distribution {A} (D : distribution A) m : is_distribution D -> is_distribution (iid D m).
Proof. intros. apply independent_distribution. intros E HE. now rewrite (repeat_spec _ _ _ HE). Qed.

Lemma coin_distribution p : 0 <= p <= 1 -> is_distribution (coin p).
Proof. split; simpl; [intros e [<- | [<- | []]]; simpl |]; lra. Qed.

Lemma uniform_distribution {A} (l : list A) : l <> [] -> is_distribution (uniform l).
Proof.
  intros Hl. assert (0 < INR (length l)) by (apply lt_0_INR; destruct l; [easy | simpl; lia]).
  split.
  - intros e He. apply in_map_iff in He as (a & <- & _). left. now apply Rinv_0_lt_compat.
  - rewrite <- expect_one, expect_uniform, sum_const. field. lra.
Qed.

(* What can come out *)

Lemma possible_listed {A} (D : distribution A) a : possible D a -> In a (map snd D).
Proof. intros (w & H & _). now apply (in_map snd) in H. Qed.

Lemma possible_ret {A} (a b : A) : possible (ret a) b -> b = a.
Proof. intros (w & [H | []] & _). congruence. Qed.

Lemma possible_ret_intro {A} (a : A) : possible (ret a) a.
Proof. exists 1. split; [now left | lra]. Qed.

Lemma possible_bind_intro {A B} (D : distribution A) (next : A -> distribution B) a b :
  possible D a -> possible (next a) b -> possible (bind D next) b.
Proof.
  intros (x & Hx & Px) (y & Hy & Py). exists (x * y). split; [| nra].
  apply in_flat_map. exists (x, a). split; [easy |]. apply in_map_iff. now exists (y, b).
Qed.

Lemma possible_bind {A B} (D : distribution A) (next : A -> distribution B) b :
  is_distribution D -> possible (bind D next) b -> exists a, possible D a /\ possible (next a) b.
Proof.
  intros [Hw _] (w & H & Hpos). apply in_flat_map in H as ([w1 a] & H1 & H).
  apply in_map_iff in H as ([w2 b'] & [= <- <-] & H2). specialize (Hw _ H1). simpl in *.
  assert (0 < w1) by (destruct Hw; [| subst]; lra).
  exists a. split; [exists w1 | exists w2]; split; auto; nra.
Qed.

Lemma possible_independent {A} (Ds : list (distribution A)) l :
  (forall D, In D Ds -> is_distribution D) -> possible (independent Ds) l -> Forall2 possible Ds l.
Proof.
  revert l. induction Ds as [| D Ds IH]; cbn [independent]; intros l H Hl.
  - apply possible_ret in Hl as ->. constructor.
  - assert (forall E, In E Ds -> is_distribution E) by (intros; apply H; now right).
    apply possible_bind in Hl as (a & Ha & Hl); [| apply H; now left].
    apply possible_bind in Hl as (rest & Hrest & Hl); [| now apply independent_distribution].
    apply possible_ret in Hl as ->. constructor; auto.
Qed.

Lemma possible_iid {A} (D : distribution A) m l :
  is_distribution D -> possible (iid D m) l -> length l = m /\ forall a, In a l -> possible D a.
Proof.
  intros HD H. apply possible_independent in H; [| intros E HE; now rewrite (repeat_spec _ _ _ HE)].
  revert l H. induction m; intros l H; inversion H; subst; [easy |].
  edestruct IHm as [<- ?]; eauto. split; [easy |]. intros a [<- |]; auto.
Qed.

Lemma possible_uniform {A} (l : list A) a : possible (uniform l) a -> In a l.
Proof. intros (w & H & _). apply in_map_iff in H as (b & [= _ <-] & H). exact H. Qed.

Lemma possible_exists {A} (D : distribution A) : is_distribution D -> exists a, possible D a.
Proof.
  intros HD. apply NNPP. intros H.
  assert (E : expect D (fun _ => 1) <= 0) by (apply expect_le_const; auto; intros; exfalso; eauto).
  rewrite expect_const in E; auto. lra.
Qed.

(* Probability *)

Lemma prob_range {A} (D : distribution A) P : is_distribution D -> 0 <= prob D P <= 1.
Proof.
  split; [apply expect_ge_const | apply expect_le_const]; auto; intros; apply indicator_range.
Qed.

Lemma prob_ext {A} (D : distribution A) (P Q : A -> Prop) :
  (forall a, P a <-> Q a) -> prob D P = prob D Q.
Proof. intros H. apply expect_ext. intros a. specialize (H a). indicators; tauto. Qed.

Lemma prob_mono {A} (D : distribution A) (P Q : A -> Prop) :
  is_distribution D -> (forall a, possible D a -> P a -> Q a) -> prob D P <= prob D Q.
Proof.
  intros HD H. apply expect_le; auto. intros a Ha. specialize (H a Ha). indicators; tauto || lra.
Qed.

Lemma prob_not {A} (D : distribution A) P :
  is_distribution D -> prob D (fun a => ~ P a) = 1 - prob D P.
Proof.
  intros HD. unfold prob. rewrite <- (expect_const D 1 HD), <- expect_minus.
  apply expect_ext. intros. indicators; tauto || lra.
Qed.

Lemma prob_certain {A} (D : distribution A) (P : A -> Prop) :
  is_distribution D -> (forall a, possible D a -> P a) -> prob D P = 1.
Proof.
  intros HD H. rewrite <- (expect_const D 1 HD). apply expect_eq; auto using indicator_true.
Qed.

Lemma prob_never {A} (D : distribution A) (P : A -> Prop) :
  is_distribution D -> (forall a, possible D a -> ~ P a) -> prob D P = 0.
Proof.
  intros HD H. rewrite <- (expect_const D 0 HD). apply expect_eq; auto using indicator_false.
Qed.

Lemma prob_ret {A} (a : A) P : prob (ret a) P = indicator (P a).
Proof. unfold prob. now rewrite expect_ret. Qed.

Lemma prob_bind {A B} (D : distribution A) (next : A -> distribution B) P :
  prob (bind D next) P = expect D (fun a => prob (next a) P).
Proof. apply expect_bind. Qed.

Lemma prob_or_le {A} (D : distribution A) P Q :
  is_distribution D -> prob D (fun a => P a \/ Q a) <= prob D P + prob D Q.
Proof.
  intros HD. unfold prob. rewrite <- expect_plus. apply expect_le; auto.
  intros. indicators; tauto || lra.
Qed.

Lemma union_bound {A I} (D : distribution A) (P : I -> A -> Prop) l :
  is_distribution D ->
  prob D (fun a => exists i, In i l /\ P i a) <= sum (fun i => prob D (P i)) l.
Proof.
  intros HD. unfold prob. rewrite <- expect_sum. apply expect_le; auto. intros a _.
  destruct (indicator_cases (exists i, In i l /\ P i a)) as [[(i & Hi & H) ->] | [_ ->]].
  - rewrite <- (indicator_true _ H).
    apply (sum_term_le (fun i => indicator (P i a))); auto. intros. apply indicator_range.
  - apply sum_nonneg. intros. apply indicator_range.
Qed.

(* If the first draw is good but for a chance p, and after a good draw the rest succeeds but for a
   chance q, then the whole succeeds but for p + q. *)
Lemma prob_bind_ge {A B} (D : distribution A) (next : A -> distribution B) good P p q :
  is_distribution D -> (forall a, possible D a -> is_distribution (next a)) -> 0 <= q ->
  prob D good >= 1 - p -> (forall a, possible D a -> good a -> prob (next a) P >= 1 - q) ->
  prob (bind D next) P >= 1 - (p + q).
Proof.
  intros HD Hnext Hq Hp H. rewrite prob_bind.
  enough (E : expect D (fun a => indicator (good a) - q) <= expect D (fun a => prob (next a) P)).
  { rewrite expect_minus, expect_const in E by auto. unfold prob in Hp. lra. }
  apply expect_le; auto. intros a Ha. pose proof (prob_range _ P (Hnext a Ha)).
  indicators; [specialize (H a Ha ltac:(assumption)) |]; lra.
Qed.

Lemma markov {A} (D : distribution A) (P : A -> Prop) f :
  is_distribution D -> (forall a, possible D a -> 0 <= f a /\ (P a -> 1 <= f a)) ->
  prob D P <= expect D f.
Proof. intros HD H. apply expect_le; auto. intros a Ha. destruct (H a Ha). indicators; auto. Qed.

(* Conditioning *)

Lemma prob_test {A} (D : distribution A) test :
  prob D (fun a => test a = true) = expect D (fun a => if test a then 1 else 0).
Proof. apply expect_ext. intros. apply indicator_bool. Qed.

Lemma expect_given {A} (D : distribution A) test f :
  expect (given D test) f
  = expect D (fun a => if test a then f a else 0) / prob D (fun a => test a = true).
Proof.
  unfold given, expect, Rdiv. rewrite sum_map, sum_filter, <- sum_scale_r.
  apply sum_ext. intros e _. simpl. destruct (test (snd e)); ring.
Qed.

Lemma given_distribution {A} (D : distribution A) test :
  is_distribution D -> 0 < prob D (fun a => test a = true) -> is_distribution (given D test).
Proof.
  intros [Hw _] Hp. split.
  - intros e He. apply in_map_iff in He as (e' & <- & He). apply filter_In in He as [He _].
    apply Rmult_le_pos; auto. left. now apply Rinv_0_lt_compat.
  - rewrite <- expect_one, expect_given, <- prob_test. field. lra.
Qed.

Lemma possible_given {A} (D : distribution A) test a :
  is_distribution D -> possible (given D test) a -> possible D a /\ test a = true.
Proof.
  intros [Hw _] (w & H & Hpos). apply in_map_iff in H as ([w' a'] & [= <- <-] & H).
  apply filter_In in H as [H Ht]. split; auto. exists w'. split; auto.
  destruct (Hw _ H) as [| E]; auto. simpl in E. rewrite <- E in Hpos. lra.
Qed.
