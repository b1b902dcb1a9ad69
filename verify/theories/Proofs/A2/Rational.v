(** A²'s quantities on a problem with rational chances, in a form that Coq can compute. Rates and
    sample errors are exact. Whatever depends on the radius G is enclosed. *)
From Coq Require Import ZArith List Reals Lra Lia QArith Qreals Qminmax NArith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.A2.
From Labelproof Require Import Proofs.Enclosures Proofs.Sums Proofs.Probability.Laws.
Import ListNotations.
Local Open Scope R_scope.

Record rational_problem := Problem {
  concepts : list row; chances : list (Q * example); dimension : N; accuracy : Q; confidence : Q }.

Definition problem_of (p : rational_problem) : a2_problem :=
  {| a2_C := concepts p; a2_D := map (fun e => (Q2R (fst e), snd e)) (chances p);
     a2_d := N.to_nat (dimension p); a2_epsilon := Q2R (accuracy p);
     a2_delta := Q2R (confidence p) |}.

(** A sample, as how often it holds each example. *)
Definition tally := list (N * example).

Definition sample_of (t : tally) : list example :=
  flat_map (fun e => repeat (snd e) (N.to_nat (fst e))) t.

Definition size (t : tally) : N := fold_right (fun e n => fst e + n)%N 0%N t.

Definition mistakes (t : tally) (h : row) : N :=
  size (filter (fun e => negb (Bool.eqb (label h (fst (snd e))) (snd (snd e)))) t).

Definition whole (n : N) : Q := inject_Z (Z.of_N n).

Definition error (t : tally) (h : row) : Q := whole (mistakes t h) / whole (size t).

Definition rate (p : rational_problem) (V : list row) : Q :=
  fold_right (fun e total => if a2_disputed V (snd e) then Qred (fst e + total) else total)
             0%Q (chances p).

Lemma whole_value n : Q2R (whole n) = INR (N.to_nat n).
Proof. unfold whole. now rewrite Q2R_inject_Z, INR_IZR_INZ, N_nat_Z. Qed.

Lemma size_value t : length (sample_of t) = N.to_nat (size t).
Proof. induction t as [| e t IH]; simpl; [easy |]. rewrite app_length, repeat_length, IH. lia. Qed.

Lemma mistakes_value t h : sum (mistake h) (sample_of t) = INR (N.to_nat (mistakes t h)).
Proof.
  unfold mistakes. induction t as [| e t IH]; simpl; [easy |].
  rewrite sum_app, sum_repeat, IH. unfold mistake.
  destruct Bool.eqb; simpl; rewrite ?N2Nat.inj_add, ?plus_INR; lra.
Qed.

Lemma error_value t h : sample_error (sample_of t) h = Q2R (error t h).
Proof.
  unfold sample_error, error. rewrite mistakes_value, size_value, <- !whole_value.
  unfold Qdiv, Rdiv. rewrite Q2R_mult. f_equal. destruct (size t) as [| n].
  - change (/ Q2R 0 = Q2R 0). now rewrite Q2R_zero, Rinv_0.
  - now rewrite Q2R_inv.
Qed.

Lemma rate_value p V : a2_rate (problem_of p) V = Q2R (rate p V).
Proof.
  unfold a2_rate, rate. rewrite prob_test. unfold expect. cbn [problem_of a2_D].
  induction (chances p) as [| e l IH]; cbn [map sum fold_right fst snd]; [now rewrite Q2R_zero |].
  rewrite IH. destruct a2_disputed; [rewrite (Qeq_eqR _ _ (Qred_correct _)), Q2R_plus |]; lra.
Qed.

(** * Minima, maxima and comparisons of enclosures *)

Definition enclose_min (i j : enclosure) : enclosure :=
  match i, j with Some (a, b), Some (c, d) => Some (Qmin a c, Qmin b d) | _, _ => None end.

Definition enclose_max (i j : enclosure) : enclosure :=
  match i, j with Some (a, b), Some (c, d) => Some (Qmax a c, Qmax b d) | _, _ => None end.

Fixpoint enclose_least (f : row -> enclosure) (V : list row) : enclosure :=
  match V with
  | [] => None | [h] => f h | h :: others => enclose_min (f h) (enclose_least f others)
  end.

(** Whether x <= y, or [None] if the enclosures are too close to call. *)
Definition decide_at_most (i j : enclosure) : option bool :=
  match i, j with
  | Some (a, b), Some (c, d) =>
      if Qle_bool b c then Some true else if Qless d a then Some false else None
  | _, _ => None
  end.

Lemma enclose_min_sound i j x y :
  encloses i x -> encloses j y -> encloses (enclose_min i j) (Rmin x y).
Proof.
  destruct i as [[a b] |], j as [[c d] |]; cbn [enclose_min encloses]; auto.
  rewrite !Q2R_min. unfold Rmin. repeat destruct Rle_dec; lra.
Qed.

Lemma enclose_max_sound i j x y :
  encloses i x -> encloses j y -> encloses (enclose_max i j) (Rmax x y).
Proof.
  destruct i as [[a b] |], j as [[c d] |]; cbn [enclose_max encloses]; auto.
  rewrite !Q2R_max. unfold Rmax. repeat destruct Rle_dec; lra.
Qed.

Lemma enclose_least_sound f g V :
  (forall h, encloses (f h) (g h)) -> encloses (enclose_least f V) (a2_min g V).
Proof.
  intros H. induction V as [| a [| b V] IH]; [easy | apply H |].
  apply enclose_min_sound; [apply H | exact IH].
Qed.

Lemma decide_at_most_sound i j x y answer :
  decide_at_most i j = Some answer -> encloses i x -> encloses j y -> a2_at_most x y = answer.
Proof.
  destruct i as [[a b] |], j as [[c d] |]; simpl; try easy. intros E Hx Hy. unfold a2_at_most.
  destruct (Qle_bool b c) eqn:Le; [apply Qle_bool_Rle in Le |].
  - destruct Rle_dec; [congruence | lra].
  - destruct (Qless d a) eqn:Gt; [apply Qless_Rlt in Gt | easy].
    destruct Rle_dec; [lra | congruence].
Qed.

(** * The radius

    For m = 2^a, the sum under G's root is ln(4/delta') + d ln(2e/d) + a d ln 2. So the logarithms
    are enclosed once for a whole run. *)

Definition fixed_part (p : rational_problem) : term :=
  let epsilon := Rat (accuracy p) in
  let delta := Rat (confidence p) in
  let d := Rat (whole (dimension p)) in
  let log2 x := Div (Ln x) (Ln (Int 2)) in
  let n_hat :=
    Mul (log2 (Mul (Div (Int 64) (Mul epsilon (Mul epsilon (Int 1))))
                   (Add (Mul d (Ln (Div (Int 8) epsilon))) (Ln (Div (Int 8) (Mul epsilon delta))))))
        (log2 (Div (Int 4) epsilon)) in
  Add (Ln (Div (Int 4) (Div delta n_hat))) (Mul d (Ln (Div (Mul (Int 2) Euler) d))).

Definition logarithms (p : rational_problem) : enclosure * enclosure :=
  (enclose (fixed_part p), enclose (Mul (Rat (whole (dimension p))) (Ln (Int 2)))).

Definition radius (p : rational_problem) (logs : enclosure * enclosure) (m : N) : enclosure :=
  if (m <? dimension p)%N then exactly 1 else
  if ((m =? 2 ^ N.log2 m) && (0 <? dimension p))%N%bool then
    let inverse := enclose_inv (exactly (whole m)) in
    let total := enclose_add (fst logs) (enclose_mul (exactly (whole (N.log2 m))) (snd logs)) in
    enclose_add inverse (enclose_sqrt (enclose_mul total inverse))
  else None.

Lemma power_value a : N.to_nat (2 ^ a) = (2 ^ N.to_nat a)%nat.
Proof. apply N2Nat.inj_pow. Qed.

Lemma radius_sound p m : encloses (radius p (logarithms p) m) (a2_G (problem_of p) (N.to_nat m)).
Proof.
  unfold radius, a2_G. cbn [problem_of a2_d].
  destruct (N.ltb_spec m (dimension p)), (Nat.ltb_spec (N.to_nat m) (N.to_nat (dimension p)));
    try lia; [rewrite <- Q2R_one; apply exactly_sound |].
  destruct (N.eqb_spec m (2 ^ N.log2 m)) as [Power |]; [| exact I].
  destruct (N.ltb_spec 0 (dimension p)); [| exact I]. cbn [andb].
  assert (Hd : 0 < INR (N.to_nat (dimension p))) by (apply lt_0_INR; lia).
  replace (vc_radius _ _ _) with
    (/ Q2R (whole m) + sqrt ((value (fixed_part p) + Q2R (whole (N.log2 m))
       * value (Mul (Rat (whole (dimension p))) (Ln (Int 2)))) * / Q2R (whole m))).
  - apply enclose_add_sound; [apply enclose_inv_sound, exactly_sound |].
    apply enclose_sqrt_sound, enclose_mul_sound; [| apply enclose_inv_sound, exactly_sound].
    apply enclose_add_sound; [apply (enclose_sound (fixed_part p)) |].
    apply enclose_mul_sound; [apply exactly_sound | apply enclose_sound].
  - unfold vc_radius, a2_n_hat, a2_log2.
    cbn [value fixed_part problem_of a2_d a2_epsilon a2_delta pow]. rewrite !whole_value.
    set (d := INR (N.to_nat (dimension p))) in *. f_equal; [lra |]. f_equal.
    apply (f_equal (fun x => x * / INR (N.to_nat m))).
    assert (M : INR (N.to_nat m) = 2 ^ N.to_nat (N.log2 m)).
    { rewrite Power at 1. now rewrite power_value, pow_INR. }
    replace (2 * exp 1 * INR (N.to_nat m) / d) with (2 * exp 1 / d * INR (N.to_nat m)) by lra.
    pose proof (exp_pos 1). rewrite M, (ln_mult (2 * exp 1 / d)), ln_pow;
      [ring | lra | apply Rdiv_lt_0_compat; lra | apply pow_lt; lra].
Qed.

Definition upper (G : enclosure) (t : tally) (h : row) : enclosure :=
  enclose_min (enclose_add (exactly (error t h)) G) (exactly 1).

Definition lower (G : enclosure) (t : tally) (h : row) : enclosure :=
  enclose_max (enclose_sub (exactly (error t h)) G) (exactly 0).

Lemma upper_sound P G t h :
  encloses G (a2_G P (length (sample_of t))) -> encloses (upper G t h) (a2_UB P (sample_of t) h).
Proof.
  intros H. unfold a2_UB. rewrite error_value, <- Q2R_one.
  apply enclose_min_sound; [apply enclose_add_sound; [| easy] |]; apply exactly_sound.
Qed.

Lemma lower_sound P G t h :
  encloses G (a2_G P (length (sample_of t))) -> encloses (lower G t h) (a2_LB P (sample_of t) h).
Proof.
  intros H. unfold a2_LB. rewrite error_value, <- Q2R_zero.
  apply enclose_max_sound; [apply enclose_sub_sound; [| easy] |]; apply exactly_sound.
Qed.
