(** Rational enclosures of real terms with logarithms and square roots, which Coq can compute.

    [enclose t] gives two rationals with [value t] between them. [surely_less a b] is true only if
    [value a < value b], and the tactic [by_enclosure] uses it to prove a closed inequality.
    A square root is enclosed to about 18 decimals, and a logarithm to about 7. *)
From Coq Require Import Reals Lra Lia ZArith QArith Qround Qreals Qminmax.
From Labelproof Require Export Proofs.Logarithms.
Local Open Scope R_scope.

Lemma Q2R_inject_Z z : Q2R (inject_Z z) = IZR z.
Proof. unfold Q2R; simpl; field. Qed.

Lemma Q2R_zero : Q2R 0 = 0.
Proof. apply (Q2R_inject_Z 0). Qed.

Lemma Q2R_one : Q2R 1 = 1.
Proof. apply (Q2R_inject_Z 1). Qed.

Definition Qless (a b : Q) : bool := negb (Qle_bool b a).

Lemma Qle_bool_Rle a b : Qle_bool a b = true <-> Q2R a <= Q2R b.
Proof. rewrite Qle_bool_iff. split; [apply Qle_Rle | apply Rle_Qle]. Qed.

Lemma Qless_Rlt a b : Qless a b = true <-> Q2R a < Q2R b.
Proof.
  unfold Qless. pose proof (Qle_bool_Rle b a) as [H1 H2].
  destruct (Qle_bool b a); simpl; split; intros H; try easy.
  - specialize (H1 eq_refl). lra.
  - apply Rnot_le_lt. intros H3. now apply H2 in H3.
Qed.

Lemma Q2R_inv_positive q : 0 < Q2R q -> Q2R (/ q) = / Q2R q.
Proof. intros H. apply Q2R_inv. intros E. apply Qeq_eqR in E. rewrite Q2R_zero in E. lra. Qed.

Lemma Q2R_min a b : Q2R (Qmin a b) = Rmin (Q2R a) (Q2R b).
Proof.
  destruct (Q.min_spec_le a b) as [[H E] | [H E]]; rewrite (Qeq_eqR _ _ E); apply Qle_Rle in H.
  - now rewrite Rmin_left.
  - now rewrite Rmin_right.
Qed.

Lemma Q2R_max a b : Q2R (Qmax a b) = Rmax (Q2R a) (Q2R b).
Proof.
  destruct (Q.max_spec_le a b) as [[H E] | [H E]]; rewrite (Qeq_eqR _ _ E); apply Qle_Rle in H.
  - now rewrite Rmax_right.
  - now rewrite Rmax_left.
Qed.

(** * Square roots, on a grid of step 2^-60 *)

Definition grid : positive := 2 ^ 60.

Definition root_steps (q : Q) : Z := Z.sqrt (Qfloor (inject_Z (Zpos (grid * grid)) * q)).
Definition sqrt_lower (q : Q) : Q := root_steps q # grid.
Definition sqrt_upper (q : Q) : Q := Z.succ (root_steps q) # grid.

Lemma sqrt_enclosed q : 0 <= Q2R q -> Q2R (sqrt_lower q) <= sqrt (Q2R q) <= Q2R (sqrt_upper q).
Proof.
  intros Hq. unfold sqrt_lower, sqrt_upper, root_steps. generalize grid; intros g.
  set (y := (inject_Z (Zpos (g * g)) * q)%Q).
  assert (Hg : 0 < IZR (Zpos g)) by now apply IZR_lt.
  set (s := IZR (Zpos g) * sqrt (Q2R q)).
  assert (Hs : 0 <= s) by (apply Rmult_le_pos; [lra | apply sqrt_pos]).
  assert (Ey : Q2R y = s * s).
  { unfold y, s. rewrite Q2R_mult, Q2R_inject_Z, Pos2Z.inj_mul, mult_IZR.
    rewrite <- (sqrt_sqrt _ Hq) at 1. ring. }
  pose proof (Qle_Rle _ _ (Qfloor_le y)) as F1. pose proof (Qlt_Rlt _ _ (Qlt_floor y)) as F2.
  rewrite Q2R_inject_Z, Ey in F1, F2.
  assert (F0 : (0 < Qfloor y + 1)%Z) by (apply lt_IZR; nra).
  destruct (Z.sqrt_spec (Qfloor y)) as [S1 S2]; [lia |].
  pose proof (Z.sqrt_nonneg (Qfloor y)) as S0. set (r := Z.sqrt (Qfloor y)) in *.
  assert (S3 : (Qfloor y + 1 <= Z.succ r * Z.succ r)%Z) by lia.
  apply IZR_le in S0, S1, S3. rewrite mult_IZR in S1, S3. rewrite succ_IZR in S3.
  replace (sqrt (Q2R q)) with (s * / IZR (Zpos g)) by (unfold s; field; lra).
  unfold Q2R; cbn [Qnum Qden]. rewrite succ_IZR. apply Rinv_0_lt_compat in Hg.
  split; apply Rmult_le_compat_r; nra.
Qed.

(** * Logarithms: ln x = 2 ln (sqrt x), 30 times over, and then ln y <= y - 1 *)

Lemma ln_below_tangent x : 0 < x -> ln x <= x - 1.
Proof. intros H. pose proof (exp_ineq1_le (ln x)) as E. rewrite exp_ln in E; lra. Qed.

Fixpoint ln_by_roots (n : nat) (q : Q) : Q :=
  match n with O => q - 1 | S n => 2 * ln_by_roots n (sqrt_upper q) end%Q.

Definition ln_upper (q : Q) : Q := ln_by_roots 30 q.
Definition ln_lower (q : Q) : Q := - ln_upper (/ q).

Lemma ln_by_roots_above n : forall q, 0 < Q2R q -> ln (Q2R q) <= Q2R (ln_by_roots n q).
Proof.
  induction n as [| n IH]; intros q Hq; cbn [ln_by_roots].
  - rewrite Q2R_minus, Q2R_one. now apply ln_below_tangent.
  - destruct (sqrt_enclosed q) as [_ U]; [lra |]. pose proof (sqrt_lt_R0 _ Hq) as P.
    rewrite Q2R_mult, (Q2R_inject_Z 2 : Q2R 2 = 2), <- (sqrt_sqrt (Q2R q)), ln_mult by lra.
    pose proof (ln_le _ _ P U). specialize (IH (sqrt_upper q)). lra.
Qed.

Lemma ln_enclosed q : 0 < Q2R q -> Q2R (ln_lower q) <= ln (Q2R q) <= Q2R (ln_upper q).
Proof.
  intros Hq. unfold ln_lower, ln_upper. split; [| now apply ln_by_roots_above].
  pose proof (ln_by_roots_above 30 (/ q)) as H. rewrite Q2R_inv_positive, ln_Rinv in H by easy.
  specialize (H (Rinv_0_lt_compat _ Hq)). rewrite Q2R_opp. lra.
Qed.

Definition euler_lower : Q := 27182818 # 10000000.
Definition euler_upper : Q := 27182819 # 10000000.

Lemma euler_enclosed : Q2R euler_lower <= exp 1 <= Q2R euler_upper.
Proof.
  assert (L : 0 < Q2R euler_lower) by (rewrite <- Q2R_zero; now apply Qlt_Rlt).
  assert (U : 0 < Q2R euler_upper) by (rewrite <- Q2R_zero; now apply Qlt_Rlt).
  split; left; apply ln_lt_inv; auto using exp_pos; rewrite ln_exp, <- Q2R_one.
  - eapply Rle_lt_trans; [apply (ln_enclosed _ L) | apply Qless_Rlt; now vm_compute].
  - eapply Rlt_le_trans; [| apply (ln_enclosed _ U)]. apply Qless_Rlt; now vm_compute.
Qed.

(** * Terms *)

Inductive term :=
| Int (z : Z) | Rat (q : Q) | Euler
| Add (a b : term) | Sub (a b : term) | Mul (a b : term) | Div (a b : term)
| Inv (a : term) | Ln (a : term) | Sqrt (a : term).

Fixpoint value (t : term) : R :=
  match t with
  | Int z => IZR z | Rat q => Q2R q | Euler => exp 1
  | Add a b => value a + value b | Sub a b => value a - value b
  | Mul a b => value a * value b | Div a b => value a / value b
  | Inv a => / value a | Ln a => ln (value a) | Sqrt a => sqrt (value a)
  end.

(** [None] says nothing. It stands for a divisor or the argument of a logarithm that is not surely
    positive, or for a square root of what may be negative. *)
Definition enclosure := option (Q * Q).

Definition encloses (i : enclosure) (x : R) : Prop :=
  match i with Some (a, b) => Q2R a <= x <= Q2R b | None => True end.

Definition exactly (q : Q) : enclosure := Some (q, q).

Definition enclose_add (i j : enclosure) : enclosure :=
  match i, j with Some (a, b), Some (c, d) => Some (a + c, b + d)%Q | _, _ => None end.

Definition enclose_sub (i j : enclosure) : enclosure :=
  match i, j with Some (a, b), Some (c, d) => Some (a - d, b - c)%Q | _, _ => None end.

Definition enclose_mul (i j : enclosure) : enclosure :=
  match i, j with
  | Some (a, b), Some (c, d) =>
      if (Qle_bool 0 a && Qle_bool 0 c)%bool then Some (a * c, b * d)%Q
      else Some (Qmin (Qmin (a * c) (a * d)) (Qmin (b * c) (b * d)),
                 Qmax (Qmax (a * c) (a * d)) (Qmax (b * c) (b * d)))
  | _, _ => None
  end.

Definition enclose_inv (i : enclosure) : enclosure :=
  match i with Some (a, b) => if Qless 0 a then Some (/ b, / a)%Q else None | None => None end.

Definition enclose_ln (i : enclosure) : enclosure :=
  match i with
  | Some (a, b) => if Qless 0 a then Some (ln_lower a, ln_upper b) else None
  | None => None
  end.

Definition enclose_sqrt (i : enclosure) : enclosure :=
  match i with
  | Some (a, b) => if Qle_bool 0 a then Some (sqrt_lower a, sqrt_upper b) else None
  | None => None
  end.

Fixpoint enclose (t : term) : enclosure :=
  match t with
  | Int z => exactly (inject_Z z) | Rat q => exactly q
  | Euler => Some (euler_lower, euler_upper)
  | Add a b => enclose_add (enclose a) (enclose b)
  | Sub a b => enclose_sub (enclose a) (enclose b)
  | Mul a b => enclose_mul (enclose a) (enclose b)
  | Div a b => enclose_mul (enclose a) (enclose_inv (enclose b))
  | Inv a => enclose_inv (enclose a)
  | Ln a => enclose_ln (enclose a) | Sqrt a => enclose_sqrt (enclose a)
  end.

Lemma exactly_sound q : encloses (exactly q) (Q2R q).
Proof. simpl; lra. Qed.

Lemma enclose_add_sound i j x y :
  encloses i x -> encloses j y -> encloses (enclose_add i j) (x + y).
Proof. destruct i as [[a b] |], j as [[c d] |]; simpl; auto. rewrite !Q2R_plus. lra. Qed.

Lemma enclose_sub_sound i j x y :
  encloses i x -> encloses j y -> encloses (enclose_sub i j) (x - y).
Proof. destruct i as [[a b] |], j as [[c d] |]; simpl; auto. rewrite !Q2R_minus. lra. Qed.

Lemma product_between k a b x :
  a <= x <= b -> Rmin (k * a) (k * b) <= k * x <= Rmax (k * a) (k * b).
Proof.
  intros H. pose proof (Rmin_l (k * a) (k * b)). pose proof (Rmin_r (k * a) (k * b)).
  pose proof (Rmax_l (k * a) (k * b)). pose proof (Rmax_r (k * a) (k * b)).
  destruct (Rle_dec 0 k); split; nra.
Qed.

Lemma enclose_mul_sound i j x y :
  encloses i x -> encloses j y -> encloses (enclose_mul i j) (x * y).
Proof.
  destruct i as [[a b] |], j as [[c d] |]; cbn [enclose_mul encloses]; auto. intros Hx Hy.
  destruct (Qle_bool 0 a && Qle_bool 0 c)%bool eqn:E; cbn [encloses].
  - apply andb_prop in E as [A C]. apply Qle_bool_Rle in A, C. rewrite Q2R_zero in *.
    rewrite !Q2R_mult. split; apply Rmult_le_compat; lra.
  - rewrite !Q2R_min, !Q2R_max, !Q2R_mult.
    pose proof (product_between (Q2R a) _ _ _ Hy). pose proof (product_between (Q2R b) _ _ _ Hy).
    pose proof (product_between y _ _ _ Hx) as M. rewrite !(Rmult_comm y) in M.
    revert M. unfold Rmin at 1 2, Rmax at 1 2. repeat destruct Rle_dec; lra.
Qed.

Lemma enclose_inv_sound i x : encloses i x -> encloses (enclose_inv i) (/ x).
Proof.
  destruct i as [[a b] |]; cbn [enclose_inv encloses]; auto. intros H.
  destruct (Qless 0 a) eqn:E; cbn [encloses]; auto. apply Qless_Rlt in E. rewrite Q2R_zero in E.
  rewrite !Q2R_inv_positive by lra. split; apply Rinv_le_contravar; lra.
Qed.

Lemma enclose_ln_sound i x : encloses i x -> encloses (enclose_ln i) (ln x).
Proof.
  destruct i as [[a b] |]; cbn [enclose_ln encloses]; auto. intros H.
  destruct (Qless 0 a) eqn:E; cbn [encloses]; auto. apply Qless_Rlt in E. rewrite Q2R_zero in E.
  pose proof (ln_enclosed a). pose proof (ln_enclosed b).
  pose proof (ln_le (Q2R a) x). pose proof (ln_le x (Q2R b)). lra.
Qed.

Lemma enclose_sqrt_sound i x : encloses i x -> encloses (enclose_sqrt i) (sqrt x).
Proof.
  destruct i as [[a b] |]; cbn [enclose_sqrt encloses]; auto. intros H.
  destruct (Qle_bool 0 a) eqn:E; cbn [encloses]; auto.
  apply Qle_bool_Rle in E. rewrite Q2R_zero in E.
  pose proof (sqrt_enclosed a). pose proof (sqrt_enclosed b).
  pose proof (sqrt_le_1_alt (Q2R a) x). pose proof (sqrt_le_1_alt x (Q2R b)). lra.
Qed.

Theorem enclose_sound t : encloses (enclose t) (value t).
Proof.
  induction t; cbn [enclose value].
  - rewrite <- Q2R_inject_Z. apply exactly_sound.
  - apply exactly_sound.
  - apply euler_enclosed.
  - now apply enclose_add_sound.
  - now apply enclose_sub_sound.
  - now apply enclose_mul_sound.
  - now apply enclose_mul_sound, enclose_inv_sound.
  - now apply enclose_inv_sound.
  - now apply enclose_ln_sound.
  - now apply enclose_sqrt_sound.
Qed.

(** * Comparisons *)

Definition wholly_below (i j : enclosure) : bool :=
  match i, j with Some (_, b), Some (c, _) => Qless b c | _, _ => false end.

Lemma wholly_below_sound i j x y : encloses i x -> encloses j y -> wholly_below i j = true -> x < y.
Proof.
  destruct i as [[a b] |], j as [[c d] |]; simpl; try easy. intros Hx Hy E.
  apply Qless_Rlt in E. lra.
Qed.

Definition surely_less (a b : term) : bool := wholly_below (enclose a) (enclose b).

Theorem surely_less_sound a b : surely_less a b = true -> value a < value b.
Proof. apply wholly_below_sound; apply enclose_sound. Qed.

Ltac term_of x :=
  lazymatch x with
  | IZR ?z => constr:(Int z)
  | Q2R ?q => constr:(Rat q)
  | exp 1 => constr:(Euler)
  | ?a + ?b => let a := term_of a in let b := term_of b in constr:(Add a b)
  | ?a - ?b => let a := term_of a in let b := term_of b in constr:(Sub a b)
  | ?a * ?b => let a := term_of a in let b := term_of b in constr:(Mul a b)
  | ?a / ?b => let a := term_of a in let b := term_of b in constr:(Div a b)
  | ln ?a => let a := term_of a in constr:(Ln a)
  | / ?a => let a := term_of a in constr:(Inv a)
  | sqrt ?a => let a := term_of a in constr:(Sqrt a)
  end.

(** Proves [a < b] or [a <= b], for terms of numerals, + - * /, powers, [exp 1], [ln] and [sqrt]. *)
Ltac by_enclosure :=
  try apply Rlt_le; rewrite ?INR_IZR_INZ; cbn [pow];
  lazymatch goal with
  | |- ?a < ?b =>
      let a := term_of a in let b := term_of b in
      apply (surely_less_sound a b); vm_compute; reflexivity
  end.

Lemma ln_2_between : 69 / 100 < ln 2 < 7 / 10.
Proof. split; by_enclosure. Qed.
