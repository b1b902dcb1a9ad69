(* Checks, in integers, that each move of a run of noisy GBS is the move of Spec/NoisySearch.v. *)

From Coq Require Import List Reals Lra Lia Bool ZArith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
Import ListNotations.
Local Open Scope R_scope.

(* Some true if a step is confirmed, Some false if it differs, and None if it is too close to
   call. *)
Definition finding := option bool.

Fixpoint first_greatest_Z {A} (f : A -> Z) (l : list A) (default : A) : A :=
  match l with
  | [] => default
  | a :: rest => let b := first_greatest_Z f rest a in if (f b <=? f a)%Z then a else b
  end.

Lemma scaled_order {A} c x y (u v : A) : 0 < c ->
  (if Rle_dec (c * IZR x) (c * IZR y) then u else v) = if (x <=? y)%Z then u else v.
Proof.
  intros Hc. destruct (Z.leb_spec x y) as [H%IZR_le | H%IZR_lt], Rle_dec; auto; exfalso; nra.
Qed.

Lemma first_greatest_scaled {A} (f : A -> R) g c l : 0 < c -> (forall a, f a = c * IZR (g a)) ->
  forall d, first_greatest f l d = first_greatest_Z g l d.
Proof.
  intros Hc E. induction l; intros d; [easy |]. cbn [first_greatest first_greatest_Z].
  now rewrite IHl, !E, scaled_order.
Qed.

(* The prior is weight/total, the flip rate flips/out_of, and the level at which to stop
   enough/whole. *)
Record search_problem := {
  weights : list (Z * row); total : positive; points : nat;
  flips : Z; out_of : positive; enough : Z; whole : positive
}.

Inductive move := Ask (x : nat) | Answer (h : row).

Section Problem.
  Variable p : search_problem.
  Let prior : distribution row :=
    map (fun e => (IZR (fst e) / IZR (Zpos (total p)), snd e)) (weights p).
  Let alpha := IZR (flips p) / IZR (Zpos (out_of p)).
  Let level := IZR (enough p) / IZR (Zpos (whole p)).

  Fixpoint likelihood_Z (seen : list example) (h : row) : Z :=
    match seen with
    | [] => 1
    | (x, y) :: earlier =>
        (if Bool.eqb (label h x) y then Zpos (out_of p) - flips p else flips p)
        * likelihood_Z earlier h
    end.

  Definition weigh (seen : list example) : list (Z * row) :=
    map (fun e => ((fst e * likelihood_Z seen (snd e))%Z, snd e)) (weights p).

  Definition mass (weighed : list (Z * row)) (test : row -> bool) : Z :=
    fold_right (fun e rest => if test (snd e) then (fst e + rest)%Z else rest) 0%Z weighed.

  Definition unit_of (seen : list example) : R :=
    / IZR (Zpos (total p)) * (/ IZR (Zpos (out_of p))) ^ length seen.

  Lemma IZR_positive q : 0 < IZR (Zpos q).
  Proof. now apply IZR_lt. Qed.

  Lemma unit_pos seen : 0 < unit_of seen.
  Proof. apply Rmult_lt_0_compat; auto using pow_lt, Rinv_0_lt_compat, IZR_positive. Qed.

  Lemma likelihood_scaled seen h :
    likelihood alpha seen h = (/ IZR (Zpos (out_of p))) ^ length seen * IZR (likelihood_Z seen h).
  Proof.
    pose proof (IZR_positive (out_of p)).
    induction seen as [| [x y] seen IH]; cbn [likelihood likelihood_Z length pow]; [ring |].
    rewrite IH, mult_IZR. unfold alpha. destruct Bool.eqb; rewrite ?minus_IZR; field; lra.
  Qed.

  Lemma belief_scaled seen test :
    belief prior alpha seen test = unit_of seen * IZR (mass (weigh seen) test).
  Proof.
    unfold belief, expect, prior, weigh, mass, unit_of.
    induction (weights p) as [| [w h] l IH]; cbn [map sum fold_right fst snd]; [ring |].
    rewrite IH. destruct (test h); rewrite ?plus_IZR, ?mult_IZR, ?likelihood_scaled; lra.
  Qed.

  Definition confident_Z (weighed : list (Z * row)) : option row :=
    let h := first_greatest_Z (fun h => mass weighed (equal_rows h)) (map snd (weights p)) [] in
    if (enough p * mass weighed (fun _ => true) <=? Zpos (whole p) * mass weighed (equal_rows h))%Z
    then Some h else None.

  Definition lighter_side (weighed : list (Z * row)) (x : nat) : Z :=
    Z.min (mass weighed (fun h => label h x)) (mass weighed (fun h => negb (label h x))).

  Lemma share_order {A} c a b x y (u v : A) : 0 < c ->
    (if Rle_dec (IZR a / IZR (Zpos b) * (c * IZR x)) (c * IZR y) then u else v)
    = if (a * x <=? Zpos b * y)%Z then u else v.
  Proof.
    intros Hc. pose proof (IZR_positive b).
    rewrite <- (scaled_order (c / IZR (Zpos b))), !mult_IZR by now apply Rdiv_lt_0_compat.
    replace (_ * (IZR a * IZR x)) with (IZR a / IZR (Zpos b) * (c * IZR x)) by (field; lra).
    now replace (_ * (IZR (Zpos b) * IZR y)) with (c * IZR y) by (field; lra).
  Qed.

  Lemma confident_exact seen : confident_row prior alpha level seen = confident_Z (weigh seen).
  Proof.
    unfold confident_row, confident_Z.
    rewrite (first_greatest_scaled _ (fun h => mass (weigh seen)
       (equal_rows h)) _ _ (unit_pos seen))
      by (intros; apply belief_scaled).
    replace (map snd prior) with (map snd (weights p)) by (unfold prior; now rewrite map_map).
    rewrite !belief_scaled. apply share_order, unit_pos.
  Qed.

  Definition trillion : positive := 1000000000000.

  (* The most even point, at a share of so many parts in a trillion. *)
  Definition most_even_Z (weighed : list (Z * row)) (parts : Z) : nat :=
    let side := lighter_side weighed in
    let greatest := side (first_greatest_Z side (seq 0 (points p)) 0%nat) in
    hd 0%nat (filter (fun x => (parts * greatest <=? Zpos trillion * side x)%Z) (seq 0 (points p))).

  Lemma most_even_exact seen parts :
    most_even_point prior alpha (IZR parts / IZR (Zpos trillion)) (points p) seen
    = most_even_Z (weigh seen) parts.
  Proof.
    assert (Side : forall x, Rmin (belief prior alpha seen (fun h => label h x))
                                  (belief prior alpha seen (fun h => negb (label h x)))
                             = unit_of seen * IZR (lighter_side (weigh seen) x)).
    { intros x. unfold Rmin, lighter_side. rewrite !belief_scaled, scaled_order by apply unit_pos.
      case Z.leb_spec; intros; do 2 f_equal; lia. }
    unfold most_even_point, most_even_Z. f_equal. apply filter_ext. intros x.
    rewrite (first_greatest_scaled _ _ _ _ (unit_pos seen) Side), !Side, share_order
      by apply unit_pos.
    now destruct Z.leb.
  Qed.

  (* Python's share is 1 - 10^-9. A point is too close to call if it is the choice at a share that
     differs from that by 10^-12. *)
  Definition python_parts : Z := 999999999000.

  Definition check_move (seen : list example) (made : move) : finding :=
    let weighed := weigh seen in
    match confident_Z weighed, made with
    | Some h, Answer g => if list_eq_dec bool_dec h g then Some true else Some false
    | None, Ask x =>
        let chosen_at parts := (x =? most_even_Z weighed parts)%nat in
        if chosen_at python_parts then Some true
        else if chosen_at (python_parts - 1)%Z || chosen_at (python_parts + 1)%Z then None
        else Some false
    | _, _ => Some false
    end.

  Theorem check_move_sound seen made : check_move seen made = Some true ->
    match made with
    | Answer h => confident_row prior alpha level seen = Some h
    | Ask x => confident_row prior alpha level seen = None
               /\ most_even_point prior alpha (1 - 1 / 1000000000) (points p) seen = x
    end.
  Proof.
    replace (1 - _) with (IZR python_parts / IZR (Zpos trillion))
      by (unfold python_parts, trillion; lra).
    unfold check_move. rewrite confident_exact, most_even_exact.
    destruct confident_Z, made; try easy.
    - destruct list_eq_dec; congruence.
    - case Nat.eqb_spec; [now intros -> | now destruct orb].
  Qed.

  (* A finding for each query, in order, and one for the answer. *)
  Fixpoint check_search (seen queries : list example) (answer : row) : list finding :=
    match queries with
    | [] => [check_move seen (Answer answer)]
    | z :: later => check_move seen (Ask (fst z)) :: check_search (z :: seen) later answer
    end.
End Problem.
