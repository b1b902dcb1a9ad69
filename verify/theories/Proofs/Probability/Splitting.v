(* Dealing a list at random into two hands of fixed sizes. Independent draws, so dealt, are two
   independent samples; and for a fixed list, a count over one hand is hypergeometric. *)

From Coq Require Import List Reals Lra Lia Permutation.
From Labelproof Require Import Spec.Basics Spec.Probability Proofs.Sums.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Exponential.
Import ListNotations.
Local Open Scope R_scope.

(* u with chance a/(n+1), and otherwise v. *)
Definition mix (a n : nat) (u v : R) : R :=
  INR a / INR (S n) * u + (1 - INR a / INR (S n)) * v.

Lemma mix_chance a n : (a <= S n)%nat -> 0 <= INR a / INR (S n) <= 1.
Proof.
  intros H%le_INR. pose proof (pos_INR a). assert (0 < INR (S n)) by (apply lt_0_INR; lia).
  assert (0 < / INR (S n)) by now apply Rinv_0_lt_compat.
  rewrite <- (Rinv_r (INR (S n))) by lra. nra.
Qed.

Lemma mix_same a n u : mix a n u u = u.
Proof. unfold mix. ring. Qed.

Lemma mix_le a n u v u' v' : (a <= S n)%nat ->
  ((0 < a)%nat -> u <= u') -> ((a <= n)%nat -> v <= v') -> mix a n u v <= mix a n u' v'.
Proof.
  intros Ha Hu Hv. pose proof (mix_chance a n Ha). apply Rplus_le_compat.
  - destruct a; [change (INR 0) with 0; lra | apply Rmult_le_compat_l; [lra | apply Hu; lia]].
  - destruct (Nat.eq_dec a (S n)) as [-> |].
    + unfold Rdiv. rewrite Rinv_r by now apply not_0_INR. lra.
    + apply Rmult_le_compat_l; [lra | apply Hv; lia].
Qed.

(* The mean of f(first hand, second hand), when the first hand gets a of the entries. *)
Fixpoint dealt {A} (l : list A) (a : nat) (f : list A -> list A -> R) : R :=
  match l with
  | [] => f [] []
  | x :: rest => mix a (length rest) (dealt rest (pred a) (fun s t => f (x :: s) t))
                                     (dealt rest a (fun s t => f s (x :: t)))
  end.

Lemma dealt_le {A} (l : list A) : forall a f g, (a <= length l)%nat ->
  (forall s t, Permutation l (s ++ t) -> f s t <= g s t) -> dealt l a f <= dealt l a g.
Proof.
  induction l as [| x l IH]; intros a f g Ha H; [now apply H |].
  apply mix_le; auto; intros; apply IH; simpl in Ha; try lia; intros; apply H.
  - now constructor.
  - now apply Permutation_cons_app.
Qed.

Lemma dealt_plus {A} (l : list A) : forall a f g,
  dealt l a (fun s t => f s t + g s t) = dealt l a f + dealt l a g.
Proof. induction l; intros; cbn [dealt]; [easy |]. rewrite !IHl. unfold mix. ring. Qed.

Lemma dealt_sum {A I} (l : list A) (f : I -> list A -> list A -> R) is : forall a,
  dealt l a (fun s t => sum (fun i => f i s t) is) = sum (fun i => dealt l a (f i)) is.
Proof.
  induction is as [| i is IH]; intros a; cbn [sum]; [| now rewrite dealt_plus, IH].
  revert a. induction l; intros; cbn [dealt]; [easy |]. now rewrite !IHl, mix_same.
Qed.

Lemma two_samples_dealt {A} (D : distribution A) : is_distribution D ->
  forall n a b f, n = (a + b)%nat ->
  expect (iid D a) (fun s => expect (iid D b) (f s)) <= expect (iid D n) (fun l => dealt l a f).
Proof.
  intros HD. induction n as [| n IH]; intros a b f E.
  - destruct a, b; try easy. rewrite !expect_iid_0. simpl. lra.
  - rewrite expect_iid_S.
    rewrite (expect_ext D _ (fun x =>
      mix a n (expect (iid D n) (fun l => dealt l (pred a) (fun s t => f (x :: s) t)))
              (expect (iid D n) (fun l => dealt l a (fun s t => f s (x :: t)))))).
    2: { intros x. unfold mix. rewrite <- !expect_scale, <- expect_plus.
         apply expect_eq; [now apply iid_distribution |].
         now intros l [<- _]%possible_iid. }
    unfold mix. rewrite expect_plus, !expect_scale. rewrite <- (mix_same a n) at 1.
    apply mix_le; [lia | |]; intros Ha.
    + destruct a; [lia |]. rewrite expect_iid_S. apply expect_le; [easy |].
      intros x _. apply (IH a b (fun s t => f (x :: s) t)). lia.
    + destruct b; [lia |]. erewrite expect_ext by (intros; apply expect_iid_S).
      rewrite expect_swap. apply expect_le; [easy |].
      intros x _. apply (IH a b (fun s t => f s (x :: t))). lia.
Qed.

(* The mean of exp(c times the sum of the first hand). *)
Fixpoint hand_moment (c : R) (l : list R) (a : nat) : R :=
  match l with
  | [] => 1
  | x :: rest =>
      mix a (length rest) (exp (c * x) * hand_moment c rest (pred a)) (hand_moment c rest a)
  end.

Lemma dealt_hand_moment {A} (value : A -> R) c l : forall a k f,
  (forall s t, f s t = k * exp (c * sum value s)) ->
  dealt l a f = k * hand_moment c (map value l) a.
Proof.
  induction l as [| x l IH]; intros a k f H; cbn [dealt hand_moment map].
  - rewrite H. simpl. now rewrite Rmult_0_r, exp_0.
  - rewrite (IH (pred a) (k * exp (c * value x))), (IH a k), map_length; [unfold mix;
      ring | easy |].
    intros. rewrite H. simpl. rewrite Rmult_plus_distr_l, exp_plus. ring.
Qed.

(* The order of the list does not matter. *)
Lemma hand_moment_permutation c l k :
  Permutation l k -> forall a, hand_moment c l a = hand_moment c k a.
Proof.
  induction 1 as [| x l k P IH | x y l |]; intros a; cbn [hand_moment length]; try congruence.
  - now rewrite !IH, (Permutation_length P).
  - pose proof (pos_INR (length l)). unfold mix.
    destruct a; cbn [pred]; rewrite !S_INR; change (INR 0) with 0; field; lra.
Qed.

Lemma hand_moment_zeros c z : forall a, hand_moment c (repeat 0 z) a = 1.
Proof.
  induction z; intros; cbn [hand_moment repeat]; [easy |].
  now rewrite !IHz, Rmult_0_r, exp_0, Rmult_1_l, mix_same.
Qed.

(* With j ones before z zeros, dealing a one moves the expected count by 1 - j/(j+z). The squares
   of those moves sum to at most (z+1)j/(j+z), and Hoeffding's lemma applies to each. *)
Lemma hand_moment_sorted c z j : forall a, (a <= j + z)%nat ->
  hand_moment c (repeat 1 j ++ repeat 0 z) a
  <= exp ((c * INR a + c * c / 8 * (INR z + 1)) * (INR j / INR (j + z))).
Proof.
  induction j as [| j IH]; intros a Ha.
  - cbn [repeat app]. rewrite hand_moment_zeros, <- exp_0 at 1. apply exp_le. simpl. lra.
  - cbn [repeat app hand_moment]. rewrite app_length, !repeat_length.
    set (q := INR j / INR (j + z)) in *. set (w := c * c / 8 * (INR z + 1)) in *.
    eapply Rle_trans.
    { apply (mix_le _ _ _ _ (exp (c + (c * (INR a - 1) + w) * q)) (exp ((c * INR a + w) * q)));
        auto. destruct a; [lia |]. intros _. rewrite exp_plus, Rmult_1_r.
      apply Rmult_le_compat_l; [left; apply exp_pos |].
      replace (INR (S a) - 1) with (INR a) by (rewrite S_INR; ring). apply IH. simpl in *. lia. }
    eapply Rle_trans; [apply hoeffding_two_values, mix_chance, Ha |]. apply exp_le.
    change (S j + z)%nat with (S (j + z)). unfold q, w. clear. rewrite !S_INR.
    destruct (Nat.eq_dec (j + z) 0) as [E | E].
    + assert (j = 0 /\ z = 0)%nat as [-> ->] by lia. simpl. unfold Rdiv.
      rewrite !Rmult_0_l, Rplus_0_l, Rinv_1. lra.
    + assert (Hn : 0 < INR (j + z)) by (apply lt_0_INR; lia). rewrite plus_INR in *.
      pose proof (pos_INR j). pose proof (pos_INR z). set (n := INR j + INR z) in *.
      assert (G : 0 <= c * c * (INR z * INR j) / (8 * (n * n) * (n + 1))).
      { apply Rmult_le_pos; [apply Rmult_le_pos; nra |].
        left. apply Rinv_0_lt_compat, Rmult_lt_0_compat; nra. }
      apply Rge_le, Rminus_ge, Rle_ge, Rle_trans with (1 := G). right. unfold n in *. field. lra.
Qed.

Lemma sort_zero_one l : (forall x, In x l -> x = 0 \/ x = 1) ->
  exists j z, Permutation l (repeat 1 j ++ repeat 0 z).
Proof.
  induction l as [| x l IH]; intros H; [now exists 0%nat, 0%nat |].
  destruct IH as (j & z & P); [intros; apply H; now right |].
  destruct (H x (in_eq _ _)) as [-> | ->].
  - exists j, (S z). now apply Permutation_cons_app.
  - exists (S j), z. now constructor.
Qed.

(* Deal 2m zeros and ones into halves: the difference of the two counts is sub-Gaussian. *)
Lemma halves_moment {A} (value : A -> R) l m c :
  (forall x, value x = 0 \/ value x = 1) -> length l = (m + m)%nat -> (1 <= m)%nat ->
  dealt l m (fun s t => exp (c * (sum value s - sum value t))) <= exp (c * c * (INR m + 2) / 4).
Proof.
  intros Hv Hl Hm. eapply Rle_trans.
  { apply dealt_le with (g := fun s _ => exp (- c * sum value l) * exp (2 * c * sum value s));
      [lia |]. intros s t P. rewrite <- exp_plus, (sum_permutation _ _ _ P), sum_app.
    apply exp_le. lra. }
  erewrite (dealt_hand_moment value (2 * c)) by reflexivity.
  destruct (sort_zero_one (map value l)) as (j & z & P).
  { intros x (y & <- & _)%in_map_iff. apply Hv. }
  pose proof (Permutation_length P) as L. rewrite map_length, app_length, !repeat_length, Hl in L.
  pose proof (sum_permutation (fun x => x) _ _ P) as E. rewrite sum_map, sum_app, !sum_repeat in E.
  change (sum _ l) with (sum value l) in E. rewrite (hand_moment_permutation _ _ _ P), E.
  eapply Rle_trans; [apply Rmult_le_compat_l; [left; apply exp_pos | apply hand_moment_sorted;
    lia] |].
  rewrite <- exp_plus, <- L. apply exp_le.
  apply (f_equal INR) in L. apply le_INR in Hm. rewrite !plus_INR in *. change (INR 1) with 1 in Hm.
  apply Rmult_le_reg_r with (4 * INR m); [lra |].
  apply Rle_trans with (c * c * ((INR z + 1) * INR j)); [right; field; lra |].
  enough ((INR z + 1) * INR j <= (INR m + 2) * INR m) by (assert (0 <= c * c) by nra; nra).
  pose proof (pow2_ge_0 (INR z + 1 - INR j)). replace (INR z) with (2 * INR m - INR j) in * by lra.
  lra.
Qed.
