(* Computes one comparison of the policies, as Spec/Bandit.v defines it. Values are exact, and
   widths are enclosed. If a value falls inside an enclosure, there is no result. *)

From Coq Require Import List QArith Qreals Reals Lra Lia Bool Arith ZArith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
From Labelproof Require Import Spec.Bandit Proofs.Enclosures Proofs.Noise.SearchTrace.
From Labelproof Require Import Proofs.Noise.Coarse.
Import ListNotations.
Local Open Scope R_scope.

Record bandit_problem := {
  at_random : bool; (* Algorithm 3, or else the round-robin variant *)
  policies : list row; arms : nat; tolerance : Q; risk : Q
}.

(* A point, and how many of its labels were positive and negative. *)
Definition tally := (nat * (N * N))%type.

Fixpoint score (tallies : list tally) (h : row) : Z :=
  match tallies with
  | [] => 0
  | (x, (ups, downs)) :: rest => (if label h x then Z.of_N ups - Z.of_N downs else 0) + score rest h
  end.

(* Whether a number in the enclosure is at least q, if the enclosure tells. *)
Definition at_least (i : enclosure) (q : Q) : option bool :=
  match i with
  | Some (a, b) => if Qle_bool q a then Some true else if Qless b q then Some false else None
  | None => None
  end.

Definition at_most (i : enclosure) (q : Q) : option bool :=
  match i with
  | Some (a, b) => if Qle_bool b q then Some true else if Qless q a then Some false else None
  | None => None
  end.

Definition tells (o : option bool) : bool := if o then true else false.
Definition says (o : option bool) : bool := match o with Some b => b | None => false end.

Lemma enclosure_tells i x q : encloses i x ->
  (tells (at_least i q) = true -> says (at_least i q) = if Rle_dec (Q2R q) x then true else false)
  /\ (tells (at_most i q) = true -> says (at_most i q) = if Rle_dec x (Q2R q) then true else false).
Proof.
  destruct i as [[a b] |]; [| easy]. cbn [encloses at_least at_most]. intros H. split.
  all: destruct Qle_bool eqn:E; [apply Qle_bool_Rle in E |
         clear E; destruct Qless eqn:E; [apply Qless_Rlt in E | easy]];
       destruct Rle_dec; auto; lra.
Qed.

Lemma forallb_ext_in {A} (f g : A -> bool) l :
  (forall a, In a l -> f a = g a) -> forallb f l = forallb g l.
Proof. induction l; simpl; intros H; [| f_equal]; auto. Qed.

Definition enclose_log (n : nat) : enclosure := coarse_ln (enclose (Int (Z.of_nat n))).

(* A constant is evaluated once, so these logarithms are not taken anew at every comparison. *)
Definition small_logs : list enclosure := map enclose_log (seq 0 17).

Definition known_log (n : nat) : enclosure :=
  if (n <? 17)%nat then nth n small_logs (enclose_log 0) else enclose_log n.

Lemma known_log_sound n : encloses (known_log n) (ln (INR n)).
Proof.
  replace (known_log n) with (enclose_log n).
  - rewrite INR_IZR_INZ. apply coarse_ln_sound, (enclose_sound (Int _)).
  - unfold known_log, small_logs. case Nat.ltb_spec; [intros | reflexivity].
    now rewrite map_nth, seq_nth.
Qed.

Section Problem.
  Variable p : bandit_problem.
  Variable eta : nat -> R.
  Let m := arms p.
  Definition rule_of : bandit_rule :=
    (if at_random p then algorithm_3 else round_robin) (policies p) m eta (Q2R (risk p)).

  Definition odds_term (t : positive) : term := Div (Int (Zpos t * (Zpos t + 1))) (Rat (risk p)).

  (* All that a width needs of two policies: their distance, and the size of the larger ball. *)
  Definition shape (g h : row) : nat * nat :=
    let k := differences m g h in
    (k, Nat.max (ball_size (policies p) m k g) (ball_size (policies p) m k h)).

  Definition same_shape (a b : nat * nat) : {a = b} + {a <> b}.
  Proof. decide equality; apply Nat.eq_dec. Defined.

  Definition enclose_width (t : positive) (log_odds : enclosure) (s : nat * nat) : enclosure :=
    let k := Z.of_nat (fst s) in
    let L := enclose_add (enclose_mul (exactly 2) (known_log (snd s))) log_odds in
    if at_random p
    then enclose_add (coarse_sqrt (enclose_mul (exactly (2 * Z.of_nat m * k # t)) L))
                     (enclose_mul (exactly (Z.of_nat m + k # 3 * t)) L)
    else coarse_sqrt (enclose_mul (exactly (2 * k # t)) L).

  Definition width_table (t : positive) (alive : list row) : list (nat * nat * enclosure) :=
    let log_odds := coarse_ln (enclose (odds_term t)) in
    map (fun s => (s, enclose_width t log_odds s))
        (nodup same_shape (flat_map (fun g => map (shape g) alive) alive)).

  Definition width_in (table : list (nat * nat * enclosure)) (g h : row) : enclosure :=
    if equal_rows g h then exactly 0 else
    let s := shape g h in
    match find (fun entry => if same_shape (fst entry) s then true else false) table with
    | Some entry => snd entry
    | None => None
    end.

  Lemma INR_positive t : INR (Pos.to_nat t) = IZR (Zpos t).
  Proof. now rewrite INR_IZR_INZ, positive_nat_Z. Qed.

  Lemma exactly_eq q x : Q2R q = x -> encloses (exactly q) x.
  Proof. intros <-. apply exactly_sound. Qed.

  Lemma width_enclosed t alive g h :
    encloses (width_in (width_table t alive) g h) (policy_width rule_of (Pos.to_nat t) g h).
  Proof.
    unfold width_in, policy_width. destruct equal_rows; [apply exactly_eq, Q2R_zero |].
    unfold width_table. pose proof (coarse_ln_sound _ _ (enclose_sound (odds_term t))) as Odds.
    set (log_odds := coarse_ln _) in *. clearbody log_odds.
    destruct find as [entry |] eqn:F; [| exact I].
    apply find_some in F as [(s & <- & _)%in_map_iff F]. cbn [fst snd] in *.
    destruct same_shape as [-> |]; [clear F | discriminate].
    unfold rule_of, enclose_width. set (L := enclose_add _ log_odds).
    assert (HL : encloses L (union_level (policies p) m (Q2R (risk p)) g h (Pos.to_nat t))).
    { apply enclose_add_sound.
      - apply enclose_mul_sound; [apply exactly_eq, (Q2R_inject_Z 2) | apply known_log_sound].
      - cbn [odds_term value] in Odds. now rewrite mult_IZR, plus_IZR, <- INR_positive in Odds. }
    clearbody L. destruct (at_random p); cbn [pair_width algorithm_3 round_robin shape fst].
    all: repeat (apply enclose_add_sound || apply coarse_sqrt_sound); apply enclose_mul_sound;
      auto.
    all: apply exactly_eq; unfold Q2R; cbn [Qnum Qden].
    all: now rewrite ?Pos2Z.inj_mul, ?mult_IZR, ?plus_IZR, INR_positive, !INR_IZR_INZ.
  Qed.

  Definition weight : Z := if at_random p then Z.of_nat m else 1.

  (* The policies kept and the answer, or None if the enclosures do not tell. *)
  Definition compare_exactly (t : positive) (alive : list row) (tallies : list tally)
      : option (list row * option row) :=
    let width := width_in (width_table t alive) in
    let ahead g h := weight * (score tallies g - score tallies h) # t in
    let leader := first_greatest_Z (score tallies) alive [] in
    let stands g h := at_least (width g h) (ahead g h) in
    let settled g := at_most (width leader g)
                             (tolerance p * inject_Z (Z.of_nat m) + ahead leader g) in
    let kept := filter (fun h => forallb (fun g => says (stands g h)) alive) alive in
    if forallb (fun h => forallb (fun g => tells (stands g h)) alive) alive
       && forallb (fun g => tells (settled g)) kept
    then Some (kept, if forallb (fun g => says (settled g)) kept then Some leader else None)
    else None.

  Theorem compare_exactly_sound t alive tallies bought kept answer :
    (0 < m)%nat -> (forall h, sum (reward h) bought = IZR (score tallies h)) ->
    compare_exactly t alive tallies = Some (kept, answer) ->
    compare_policies rule_of m (Q2R (tolerance p)) (Pos.to_nat t) alive bought
    = Build_bandit_state kept bought answer.
  Proof.
    intros Hm P. unfold compare_exactly, compare_policies.
    pose proof (width_enclosed t alive) as W. set (table := width_table t alive) in *.
    clearbody table.
    set (value := estimated_value _ _ _). set (c := IZR weight / IZR (Zpos t)).
    assert (Hc : 0 < c).
    { apply Rdiv_lt_0_compat; apply IZR_lt; [unfold weight; destruct (at_random p) |]; lia. }
    assert (V : forall h, value h = c * IZR (score tallies h)).
    { intros h. unfold value, estimated_value, c, rule_of, weight.
      rewrite P, INR_positive.
      destruct (at_random p); cbn [importance algorithm_3 round_robin]; now rewrite ?INR_IZR_INZ. }
    assert (A : forall g h,
      Q2R (weight * (score tallies g - score tallies h) # t) = value g - value h).
    { intros. rewrite !V. unfold Q2R, c. cbn [Qnum Qden]. rewrite mult_IZR, minus_IZR. lra. }
    rewrite (first_greatest_scaled _ _ _ _ Hc V). set (leader := first_greatest_Z _ _ _).
    destruct andb eqn:T; [| easy]. apply andb_true_iff in T as [T1 T2].
    set (kept_exactly := filter _ alive) in *. rewrite forallb_forall in T1, T2.
    replace (filter _ alive) with kept_exactly.
    - erewrite (forallb_ext_in (fun g => says _) _ kept_exactly); [intros [= <- <-]; reflexivity |].
      intros g Hg. cbv beta. rewrite (proj2 (enclosure_tells _ _ _ (W leader g)) (T2 g Hg)).
      rewrite Q2R_plus, Q2R_mult, Q2R_inject_Z, <- INR_IZR_INZ, A.
      unfold Rminus. now rewrite Rplus_assoc.
    - apply filter_ext_in. intros h Hh. apply forallb_ext_in. intros g Hg.
      specialize (T1 h Hh). rewrite forallb_forall in T1.
      now rewrite (proj1 (enclosure_tells _ _ _ (W g h)) (T1 g Hg)), A.
  Qed.
End Problem.
