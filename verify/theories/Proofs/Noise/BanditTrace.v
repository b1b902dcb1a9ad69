(* Checks that a recorded run of a bandit is a possible run of the program in Spec/Bandit.v.

   A record lists the comparisons only, each with the labels bought since the last. So the checker
   must see that the rounds in between can have bought just those labels. *)

From Coq Require Import List QArith Qreals Reals Lra Lia Bool ZArith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.Bandit.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws Proofs.Noise.SearchTrace.
From Labelproof Require Export Proofs.Noise.Comparison.
Import ListNotations.
Local Open Scope R_scope.

Definition pulls (e : tally) : N := fst (snd e) + snd (snd e).

(* Whether so many rounds can buy these labels. There is a tally for each point, and only contested
   points have labels. Round robin buys one of each a round. Algorithm 3 buys one in all, or none
   if it draws a point that is not contested. *)
Definition can_buy (p : bandit_problem) (rounds : N) (alive : list row) (new : list tally) : bool :=
  let all := fold_right N.add 0%N (map pulls new) in
  (if list_eq_dec Nat.eq_dec (map fst new) (seq 0 (arms p)) then true else false)
  && forallb (fun e => contested alive (fst e) || (pulls e =? 0)%N) new
  && if at_random p
     then (all =? rounds)%N
          || (all <? rounds)%N && existsb (fun x => negb (contested alive x)) (seq 0 (arms p))
     else forallb (fun e => negb (contested alive (fst e)) || (pulls e =? rounds)%N) new.

Definition add_tallies (new old : list tally) : list tally :=
  map (fun '((x, (u, d)), (_, (u', d'))) => (x, (u + u', d + d')%N)) (combine new old).

(* One comparison of a run: its time, the labels since the last, and the policies that remain. *)
Record comparison := { time : positive; fresh : list tally; remaining : list row }.

Definition same_rows (l k : list row) : bool :=
  if list_eq_dec (list_eq_dec bool_dec) l k then true else false.

(* The last comparison must give the answer, and no earlier one may give any. *)
Definition ends_rightly (chosen : option row) (later : list comparison) (answer : row) : bool :=
  match chosen, later with
  | Some h, [] => same_rows [h] [answer]
  | None, _ :: _ => true
  | _, _ => false
  end.

Fixpoint check_from (p : bandit_problem) (answer : row) (before : N) (alive : list row)
    (old : list tally) (run : list comparison) : list finding :=
  match run with
  | [] => []
  | c :: later =>
      let tallies := add_tallies (fresh c) old in
      (if (before <? Npos (time c))%N && can_buy p (Npos (time c) - before) alive (fresh c)
       then option_map
              (fun r => same_rows (fst r) (remaining c) && ends_rightly (snd r) later answer)
              (compare_exactly p (time c) alive tallies)
       else Some false) :: check_from p answer (Npos (time c)) (remaining c) tallies later
  end.

(* A finding for each comparison. *)
Definition check_bandit (p : bandit_problem) (run : list comparison) (answer : row)
    : list finding :=
  if run then [Some false]
  else check_from p answer 0 (policies p) (map (fun x => (x, (0, 0)%N)) (seq 0 (arms p))) run.

(* The schedule compares the policies at the recorded times, and at none between them. *)
Fixpoint keeps_to (schedule : nat -> bool) (before : nat) (run : list comparison) : Prop :=
  match run with
  | [] => True
  | c :: later =>
      let t := Pos.to_nat (time c) in
      (forall u, (before < u <= t)%nat -> schedule u = (u =? t)%nat) /\ keeps_to schedule t later
  end.

(* The checker is sound. *)

Lemma uniform_possible {A} (l : list A) a : In a l -> possible (uniform l) a.
Proof.
  intros H. exists (/ INR (length l)). split; [apply in_map_iff; eauto |].
  apply Rinv_0_lt_compat, lt_0_INR. destruct l; [easy | simpl; lia].
Qed.

Lemma score_sum tallies h : IZR (score tallies h) =
  sum (fun e : tally => INR (N.to_nat (fst (snd e))) * reward h (fst e, true)
                        + INR (N.to_nat (snd (snd e))) * reward h (fst e, false)) tallies.
Proof.
  induction tallies as [| [x [u d]] l IH]; [easy |]. cbn [sum score fst snd].
  rewrite <- IH, plus_IZR, !INR_IZR_INZ, !N_nat_Z. unfold reward. cbn [fst snd].
  destruct label; rewrite ?minus_IZR; ring.
Qed.

Lemma add_tallies_spec new : forall old : list tally, map fst new = map fst old ->
  map fst (add_tallies new old) = map fst old
  /\ forall h, score (add_tallies new old) h = (score new h + score old h)%Z.
Proof.
  unfold add_tallies. induction new as [| [x [u d]] new IH]; intros [| [y [u' d']] old]; try easy.
  intros [= -> [E S]%IH]. cbn [combine map score fst]. split; [now f_equal |].
  intros h. rewrite S. destruct label; lia.
Qed.

Section Soundness.
  Variables (p : bandit_problem) (eta : nat -> R) (schedule : nat -> bool).
  Hypothesis noisy : forall x, 0 < eta x < 1.
  Hypothesis some_point : (0 < arms p)%nat.
  Let rule := rule_of p eta.
  Let after := bandit_run rule (policies p) (arms p) (Q2R (tolerance p)) schedule.

  Lemma pull_possible z : possible (pull eta (fst z)) z.
  Proof.
    destruct z as [x y]. apply possible_bind_intro with y; [| apply possible_ret_intro]. destruct (noisy x).
    destruct y; [exists (eta x) | exists (1 - eta x)]; split; simpl; auto; lra.
  Qed.

  Definition bought_in (D : distribution (list example)) (n : nat) (new : list tally) : Prop :=
    exists rounds, length rounds = n /\ (forall o, In o rounds -> possible D o)
                   /\ forall h, sum (sum (reward h)) rounds = IZR (score new h).

  Lemma bought_singly D new :
    (forall (e : tally) y, In e new -> pulls e <> 0%N -> possible D [(fst e, y)]) ->
    bought_in D (N.to_nat (fold_right N.add 0%N (map pulls new))) new.
  Proof.
    induction new as [| e new IH]; intros H; [now exists [] |].
    destruct IH as (rounds & L & P & S); [intros; apply H; simpl; auto |].
    exists (repeat [(fst e, true)] (N.to_nat (fst (snd e)))
            ++ repeat [(fst e, false)] (N.to_nat (snd (snd e))) ++ rounds). repeat split.
    - rewrite !app_length, !repeat_length. cbn [map fold_right]. unfold pulls at 1.
      unfold example in L. lia.
    - intros o [Ho | [Ho | Ho]%in_app_or]%in_app_or; auto; rewrite (repeat_spec _ _ _ Ho);
        apply H; simpl; auto; intros [U D0]%N.eq_add_0; rewrite ?U, ?D0 in Ho; exact Ho.
    - intros h. rewrite !sum_app, !sum_repeat, S, !score_sum. simpl. ring.
  Qed.

  (* In round i, a point's label is positive if it has more than i positive labels. *)
  Lemma bought_together alive n new :
    (forall e : tally, In e new -> pulls e = if contested alive (fst e) then n else 0%N) ->
    bought_in (independent (map (pull eta) (filter (contested alive) (map fst new))))
              (N.to_nat n) new.
  Proof.
    intros H. set (z i (e : tally) := (fst e, i <? N.to_nat (fst (snd e)))%nat).
    exists (map (fun i => map (z i) (filter (fun e => contested alive (fst e)) new))
                (seq 0 (N.to_nat n))). repeat split.
    - now rewrite map_length, seq_length.
    - intros o (i & <- & _)%in_map_iff. clear H.
      induction new as [| e new IH]; [apply possible_ret_intro |]. cbn [map filter].
      destruct contested; [| exact IH]. cbn [map independent].
      eapply possible_bind_intro; [apply (pull_possible (z i e)) |].
      eapply possible_bind_intro; [exact IH | apply possible_ret_intro].
    - intros h. rewrite sum_map. erewrite sum_ext by (intros; apply sum_map).
      rewrite sum_swap, sum_filter, score_sum. apply sum_ext. intros [x [u d]] E%H.
      unfold pulls, z in *. cbn [fst snd] in *. destruct contested.
      + rewrite <- E, Nnat.N2Nat.inj_add, seq_app, sum_app.
        rewrite (sum_ext _ (fun _ => reward h (x, true)) (seq 0 _)),
          (sum_ext _ (fun _ => reward h (x, false)) (seq (0 + _) _)), !sum_const, !seq_length;
          [easy | |]; intros i Hi%in_seq; case Nat.ltb_spec; easy || lia.
      + apply N.eq_add_0 in E as [-> ->]. simpl. ring.
  Qed.

  Lemma can_buy_sound n alive new : can_buy p n alive new = true ->
    map fst new = seq 0 (arms p) /\ bought_in (purchase rule alive) (N.to_nat n) new.
  Proof.
    unfold can_buy, rule, rule_of. destruct list_eq_dec as [E |]; [| easy].
    intros [Only C]%andb_true_iff. cbn [andb] in Only. rewrite forallb_forall in Only.
    split; [easy |]. destruct (at_random p); cbn [purchase algorithm_3 round_robin].
    - assert (B : bought_in (pull_at_random (arms p) eta alive)
                            (N.to_nat (fold_right N.add 0%N (map pulls new))) new).
      { apply bought_singly. intros e y He Hp.
        apply possible_bind_intro with (fst e); [apply uniform_possible; rewrite <- E;
          now apply in_map |].
        destruct (orb_prop _ _ (Only e He)) as [-> | Z%N.eqb_eq]; [| easy].
        eapply possible_bind_intro; [apply (pull_possible (fst e, y)) | apply possible_ret_intro]. }
      set (all := fold_right _ _ _) in *.
      apply orb_prop in C as [<-%N.eqb_eq | [Less%N.ltb_lt C]%andb_true_iff]; [easy |].
      apply existsb_exists in C as (x & Hx & C%negb_true_iff). destruct B as (rounds & L & P & S).
      exists (repeat [] (N.to_nat (n - all)) ++ rounds). repeat split.
      + rewrite app_length, repeat_length. lia.
      + intros o [->%repeat_spec | Ho]%in_app_or; auto.
        apply possible_bind_intro with x; [now apply uniform_possible | rewrite C; apply possible_ret_intro].
      + intros h. rewrite sum_app, sum_repeat, S. simpl. ring.
    - rewrite <- E. apply bought_together. intros e He. rewrite forallb_forall in C.
      specialize (C e He). specialize (Only e He). destruct contested; now apply N.eqb_eq.
  Qed.

  Lemma rounds_possible alive bought before rounds :
    possible (after before) (Build_bandit_state alive bought None) ->
    (forall o, In o rounds -> possible (purchase rule alive) o) ->
    (forall u, (before < u < length rounds + before)%nat -> schedule u = false) ->
    rounds <> [] ->
    let t := (length rounds + before)%nat in
    let all := concat rounds ++ bought in
    possible (after t) (if schedule t
                        then compare_policies rule (arms p) (Q2R (tolerance p)) t alive all
                        else Build_bandit_state alive all None).
  Proof.
    intros Start. induction rounds as [| o rounds IH]; intros P Q Hn; [easy |]. cbv zeta in *.
    unfold after. cbn [length plus bandit_run concat]. rewrite <- app_assoc.
    apply possible_bind_intro with (Build_bandit_state alive (concat rounds ++ bought) None).
    - destruct rounds as [| o' rounds]; [exact Start |]. rewrite Q in IH by (simpl; lia).
      apply IH; [intros; apply P; now right | intros; apply Q; simpl in *; lia | easy].
    - apply possible_bind_intro with o; [apply P; now left | apply possible_ret_intro].
  Qed.

  Definition can_end_with (c : comparison) (answer : row) : Prop :=
    exists bought, possible (after (Pos.to_nat (time c)))
                            (Build_bandit_state (remaining c) bought (Some answer)).

  Lemma check_from_sound answer none run : forall before alive old bought,
    possible (after (N.to_nat before)) (Build_bandit_state alive bought None) ->
    map fst old = seq 0 (arms p) -> (forall h, sum (reward h) bought = IZR (score old h)) ->
    keeps_to schedule (N.to_nat before) run -> run <> [] ->
    Forall (eq (Some true)) (check_from p answer before alive old run) ->
    can_end_with (last run none) answer.
  Proof.
    induction run as [| c later IH]; intros before alive old bought Start Eo So K Hn F; [easy |].
    destruct K as [K Klater]. cbn [check_from] in F. apply Forall_cons_iff in F as [C F].
    destruct (_ && _) eqn:B in C; [| easy].
    apply andb_true_iff in B as [Less%N.ltb_lt [En (rounds & L & P & S)]%can_buy_sound].
    destruct (add_tallies_spec (fresh c) old) as [Ea Sa]; [congruence |].
    assert (T : (length rounds + N.to_nat before)%nat = Pos.to_nat (time c)) by lia.
    assert (Sall : forall h,
      sum (reward h) (concat rounds ++ bought) = IZR (score (add_tallies (fresh c) old) h)).
    { intros h. now rewrite sum_app, Sa, plus_IZR, So, <- S, <- sum_flat_map with (g := fun o => o),
        flat_map_concat_map, map_id. }
    pose proof (rounds_possible _ _ _ rounds Start P) as R. cbv zeta in R.
    rewrite T, K, Nat.eqb_refl in R by lia.
    specialize (R ltac:(intros u Hu; rewrite K by lia; apply Nat.eqb_neq; lia)
                  ltac:(intros ->; simpl in T; lia)).
    destruct compare_exactly as [[kept chosen] |] eqn:X; [| easy]. unfold rule in R.
    rewrite (compare_exactly_sound p eta _ _ _ _ _ _ some_point Sall X) in R.
    injection C as C. symmetry in C. apply andb_true_iff in C as [Same Ends].
    unfold same_rows in Same. destruct list_eq_dec as [-> |]; [| easy].
    destruct chosen, later; try easy.
    - unfold ends_rightly, same_rows in Ends. destruct list_eq_dec as [[= ->] |]; [| easy].
      eexists. exact R.
    - apply (IH (Npos (time c)) _ _ _ R (eq_trans Ea Eo)); easy.
  Qed.

  (* If every finding is Some true, the program can end as the record does. *)
  Theorem check_bandit_sound run answer none :
    keeps_to schedule 0 run -> Forall (eq (Some true)) (check_bandit p run answer) ->
    can_end_with (last run none) answer.
  Proof.
    intros K F. destruct run as [| c later]; [now apply Forall_inv in F |].
    eapply check_from_sound with (before := 0%N) (bought := []); [.. | exact F]; try easy.
    - apply possible_ret_intro.
    - now rewrite map_map, map_id.
    - intros h. rewrite score_sum, sum_map. symmetry. apply sum_zero. intros. simpl. ring.
  Qed.
End Soundness.
