(* Enclosures of sqrt and ln on a grid of 36 bits. A bandit needs them anew at every comparison, and
   these cost a tenth of the finer ones. That of ln x has a width of about (ln x)^2 / 2^18. *)

From Coq Require Import QArith Qround Qreals Reals Lra Lia ZArith.
From Labelproof Require Import Proofs.Enclosures.
Local Open Scope R_scope.

Section Grid.
  Variable g : positive.

  Let G : 0 < IZR (Zpos g).
  Proof. now apply IZR_lt. Qed.

  Definition steps_below (q : Q) : Z := Qfloor (inject_Z (Zpos g) * q).

  Lemma steps_below_spec q : Q2R (steps_below q # g) <= Q2R q <= Q2R (Z.succ (steps_below q) # g).
  Proof.
    unfold steps_below. set (y := (_ * q)%Q).
    pose proof (Qle_Rle _ _ (Qfloor_le y)) as A. pose proof (Qlt_Rlt _ _ (Qlt_floor y)) as B.
    rewrite Q2R_inject_Z in A, B. replace (Q2R q) with (Q2R y * / IZR (Zpos g))
      by (unfold y; rewrite Q2R_mult, Q2R_inject_Z; field; lra).
    pose proof (Rinv_0_lt_compat _ G). split; apply Rmult_le_compat_r; cbn [Qnum Qden];
      unfold Z.succ; lra.
  Qed.

  Lemma on_grid_pos z : (0 < z)%Z -> 0 < Q2R (z # g).
  Proof. intros H%IZR_lt. now apply Rdiv_lt_0_compat. Qed.

  Definition root (z : Z) : Z := Z.sqrt (Zpos g * z).

  Lemma root_spec z : (0 < z)%Z ->
    (0 < root z)%Z /\ Q2R (root z # g) <= sqrt (Q2R (z # g)) <= Q2R (Z.succ (root z) # g).
  Proof.
    intros Hz. assert (P : (0 < root z)%Z) by (apply Z.sqrt_pos; lia). split; [easy |].
    destruct (Z.sqrt_spec (Zpos g * z)) as [A%IZR_le B%IZR_lt]; [lia |]. fold (root z) in A, B.
    rewrite !mult_IZR in A, B.
    rewrite <- (sqrt_square (Q2R (root z # g))), <- (sqrt_square (Q2R (Z.succ _ # g)))
      by (left; apply on_grid_pos; lia).
    split; apply sqrt_le_1_alt, Rmult_le_reg_r with (IZR (Zpos g) * IZR (Zpos g)); try nra;
      unfold Q2R; cbn [Qnum Qden]; field_simplify; lra.
  Qed.

  (* ln x = 2 ln (sqrt x), n times over, and then 1 - 1/y <= ln y <= y - 1. *)
  Fixpoint ln_below (n : nat) (z : Z) : Q :=
    match n with O => 1 - / (z # g) | S n => 2 * ln_below n (root z) end%Q.

  Fixpoint ln_above (n : nat) (z : Z) : Q :=
    match n with O => (z # g) - 1 | S n => 2 * ln_above n (Z.succ (root z)) end%Q.

  Lemma ln_between n : forall z, (0 < z)%Z ->
    Q2R (ln_below n z) <= ln (Q2R (z # g)) <= Q2R (ln_above n z).
  Proof.
    induction n as [| n IH]; intros z Hz; pose proof (on_grid_pos z Hz) as P;
      cbn [ln_below ln_above].
    - pose proof (ln_below_tangent _ P).
      pose proof (ln_below_tangent _ (Rinv_0_lt_compat _ P)) as I.
      rewrite ln_Rinv in I by easy. rewrite !Q2R_minus, Q2R_one, Q2R_inv_positive by easy. lra.
    - destruct (root_spec z Hz) as (R & A & B). pose proof (sqrt_lt_R0 _ P) as S.
      rewrite !Q2R_mult, (Q2R_inject_Z 2 : Q2R 2 = 2), <- (sqrt_sqrt (Q2R (z # g))), ln_mult by lra.
      pose proof (ln_le _ _ (on_grid_pos _ R) A). pose proof (ln_le _ _ S B).
      pose proof (IH (root z) R). pose proof (IH (Z.succ (root z)) ltac:(lia)). lra.
  Qed.

  (* Encloses a rising function, from bounds at the positive points of the grid. *)
  Definition enclose_rising (below above : Z -> Q) (i : enclosure) : enclosure :=
    match i with
    | Some (a, b) =>
        let low := steps_below a in let high := Z.succ (steps_below b) in
        if (0 <? Z.min low high)%Z then Some (below low, above high) else None
    | None => None
    end.

  Lemma enclose_rising_sound (f : R -> R) below above i x :
    (forall u v, 0 < u -> u <= v -> f u <= f v) ->
    (forall z, (0 < z)%Z -> Q2R (below z) <= f (Q2R (z # g)) <= Q2R (above z)) ->
    encloses i x -> encloses (enclose_rising below above i) (f x).
  Proof.
    intros Rises Bounds. destruct i as [[a b] |]; [| easy]. cbn [enclose_rising encloses]. intros H.
    case Z.ltb_spec; [intros [Low High]%Z.min_glb_lt_iff | easy]. cbn [encloses].
    pose proof (steps_below_spec a). pose proof (steps_below_spec b).
    pose proof (on_grid_pos _ Low).
    split; eapply Rle_trans; [apply (Bounds _ Low) | | | apply (Bounds _ High)]; apply Rises; lra.
  Qed.
End Grid.

Definition coarse : positive := 68719476736.

Definition coarse_ln := enclose_rising coarse (ln_below coarse 18) (ln_above coarse 18).

Definition coarse_sqrt :=
  enclose_rising coarse (fun z => root coarse z # coarse)
     (fun z => Z.succ (root coarse z) # coarse).

Lemma coarse_ln_sound i x : encloses i x -> encloses (coarse_ln i) (ln x).
Proof. apply enclose_rising_sound; [apply ln_le | apply ln_between]. Qed.

Lemma coarse_sqrt_sound i x : encloses i x -> encloses (coarse_sqrt i) (sqrt x).
Proof. apply enclose_rising_sound; intros; [now apply sqrt_le_1_alt | now apply root_spec]. Qed.
