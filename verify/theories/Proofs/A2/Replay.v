(** A checker for logged runs of A², and the proof that a run which it confirms is a run of the
    program in Spec/A2.v. The claim a2.tie has Coq evaluate [replay] on runs of the Python. *)
From Coq Require Import ZArith List Reals Lra Lia QArith Qreals NArith Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.A2.
From Labelproof Require Import Proofs.Enclosures Proofs.Probability.Laws Proofs.A2.Regions.
From Labelproof Require Export Proofs.A2.Rational.
Import ListNotations.
Local Open Scope R_scope.

(** What a run logs of each round: V_i, k and S_i. *)
Record logged_round := Round { logged_V : list row; logged_k : nat; logged_S : tally }.

(** From the state s, the program can take exactly these rounds, one after another. It then halts,
    may return this answer, and has requested this many labels. *)
Fixpoint follows P s (rounds : list logged_round) (answer : row) (labels : N) : Prop :=
  match rounds with
  | [] => a2_halted P s = true /\ a2_returns P s answer /\ a2_labels s = N.to_nat labels
  | r :: later =>
      a2_halted P s = false /\
      exists t, possible (a2_round P s) t
        /\ a2_V t = logged_V r /\ a2_k t = logged_k r /\ a2_S t = sample_of (logged_S r)
        /\ follows P t later answer labels
  end.

(** * The checker *)

Inductive finding :=
| Confirmed | Undecided
| StopsEarly | GoesOn | WrongSurvivors | WrongPhase | WrongSize | ImpossibleExample
| WrongAnswer | WrongCount.

Record position := {
  at_V : list row; at_S : tally; at_i : nat; at_k : nat; at_j : nat; at_Vj : list row; at_n : N }.

Definition state_of (c : position) : a2_state :=
  {| a2_V := at_V c; a2_S := sample_of (at_S c); a2_i := at_i c;
     a2_k := at_k c; a2_j := at_j c; a2_Vj := at_Vj c; a2_labels := N.to_nat (at_n c) |}.

Definition same_row := list_eq_dec bool_dec.

Fixpoint keep (test : row -> option bool) (V : list row) : option (list row) :=
  match V with
  | [] => Some []
  | h :: others =>
      match test h, keep test others with
      | Some kept, Some rest => Some (if kept then h :: rest else rest)
      | _, _ => None
      end
  end.

Definition advance p (c : position) (V : list row) (S : tally) : position :=
  let i := (at_i c + 1)%nat in
  let n := (at_n c + size S)%N in
  if Qless (rate p V * 2) (rate p (at_Vj c))
  then Build_position V S i (at_k c + 1) i V n
  else Build_position V S i (at_k c) (at_j c) (at_Vj c) n.

Definition size_due p (c : position) : N :=
  if Qless 0 (rate p (at_V c)) then 2 ^ N.of_nat (at_i c - at_j c) else 0.

Definition can_draw p (V : list row) (z : example) : bool :=
  a2_disputed V z &&
  existsb (fun e => Qless 0 (fst e) && (fst (snd e) =? fst z)%nat && eqb (snd (snd e)) (snd z))
          (chances p).

Definition check_end (c : position) (answer : row) (labels : N) : finding :=
  if in_dec same_row answer (at_V c) then
    if forallb (fun h => Qle_bool (error (at_S c) answer) (error (at_S c) h)) (at_V c) then
      if (at_n c =? labels)%N then Confirmed else WrongCount
    else WrongAnswer
  else WrongAnswer.

Definition check_round p (c : position) (r : logged_round) : finding :=
  if list_eq_dec same_row (at_V c) (logged_V r) then
    if (at_k c =? logged_k r)%nat then
      if (size (at_S c) =? size_due p c)%N then
        if forallb (fun e => can_draw p (at_V c) (snd e)) (at_S c) then Confirmed
        else ImpossibleExample
      else WrongSize
    else WrongPhase
  else WrongSurvivors.

(** The number of rounds confirmed, and what was found after them. *)
Fixpoint replay_from p logs (c : position) rounds answer labels : nat * finding :=
  let G := radius p logs (size (at_S c)) in
  let least_upper := enclose_least (upper G (at_S c)) (at_V c) in
  let gap := enclose_sub least_upper (enclose_least (lower G (at_S c)) (at_V c)) in
  let halts :=
    decide_at_most (enclose_mul (exactly (rate p (at_V c))) gap) (exactly (accuracy p)) in
  match halts, rounds with
  | None, _ => (at_i c, Undecided)
  | Some true, [] => (at_i c, check_end c answer labels)
  | Some true, _ :: _ => (at_i c, GoesOn)
  | Some false, [] => (at_i c, StopsEarly)
  | Some false, r :: later =>
      match keep (fun h => decide_at_most (lower G (at_S c) h) least_upper) (at_V c) with
      | None => (at_i c, Undecided)
      | Some V =>
          let next := advance p c V (logged_S r) in
          match check_round p next r with
          | Confirmed => replay_from p logs next later answer labels
          | other => (at_i c, other)
          end
      end
  end.

Definition replay p rounds answer labels : nat * finding :=
  replay_from p (logarithms p) (Build_position (concepts p) [] 0 1 0 (concepts p) 0)
              rounds answer labels.

(** One answer for each round confirmed, and one for what came after them. *)
Definition confirmations (result : nat * finding) : list (option bool) :=
  repeat (Some true) (fst result)
  ++ [match snd result with Confirmed => Some true | Undecided => None | _ => Some false end].

(** * Its soundness *)

Lemma keep_sound test f V : (forall h b, test h = Some b -> f h = b) ->
  forall W, keep test V = Some W -> filter f V = W.
Proof.
  intros H. induction V as [| h V IH]; simpl; intros W E; [congruence |].
  destruct (test h) eqn:T, (keep test V); try easy. rewrite (H _ _ T), (IH _ eq_refl). congruence.
Qed.

Lemma iid_possible {A} (D : distribution A) l :
  (forall a, In a l -> possible D a) -> possible (iid D (length l)) l.
Proof.
  induction l as [| a l IH]; intros H; [apply possible_ret_intro |].
  apply possible_bind_intro with a; [apply H; now left |].
  apply possible_bind_intro with l; [apply IH; intros; apply H; now right | apply possible_ret_intro].
Qed.

Lemma can_draw_sound p V z : 0 < a2_rate (problem_of p) V -> can_draw p V z = true ->
  possible (given (a2_D (problem_of p)) (a2_disputed V)) z.
Proof.
  intros Rate [Disputed ([q [x y]] & Listed & H)%existsb_exists]%andb_prop. destruct z as [x' y'].
  apply andb_prop in H as [[Positive%Qless_Rlt X%Nat.eqb_eq]%andb_prop Y%eqb_prop].
  cbn [fst snd] in *. subst. rewrite Q2R_zero in Positive.
  exists (Q2R q / a2_rate (problem_of p) V). split; [| now apply Rdiv_lt_0_compat].
  apply in_map_iff. exists (Q2R q, (x', y')). split; [easy |]. apply filter_In. split; [| easy].
  apply in_map_iff. now exists (q, (x', y')).
Qed.

Lemma Qless_decides a b {A} (yes no : A) :
  (if Rlt_dec (Q2R a) (Q2R b) then yes else no) = if Qless a b then yes else no.
Proof. pose proof (Qless_Rlt a b). destruct Rlt_dec, Qless; intuition congruence. Qed.

Lemma advance_sound p c S (V := a2_survivors (problem_of p) (state_of c)) :
  state_of (advance p c V S) = a2_store (a2_eliminate (problem_of p) (state_of c)) (sample_of S).
Proof.
  unfold advance, a2_eliminate. fold V. rewrite !rate_value, <- Qless_decides, Q2R_mult.
  rewrite (Q2R_inject_Z 2 : Q2R 2 = 2). cbn [state_of a2_Vj].
  do 2 destruct Rlt_dec; try lra; unfold state_of, a2_store; simpl;
    now rewrite size_value, N2Nat.inj_add.
Qed.

Lemma check_round_sound p c r : check_round p c r = Confirmed ->
  at_V c = logged_V r /\ at_k c = logged_k r
  /\ possible (a2_draw (problem_of p) (state_of c)) (sample_of (at_S c)).
Proof.
  unfold check_round. destruct list_eq_dec; [| easy].
  destruct (Nat.eqb_spec (at_k c) (logged_k r)); [| easy].
  destruct (N.eqb_spec (size (at_S c)) (size_due p c)) as [Size |]; [| easy].
  destruct forallb eqn:All; [| easy]. intros _. repeat split; try easy.
  apply (f_equal N.to_nat) in Size. rewrite <- size_value in Size. unfold size_due in Size.
  rewrite <- Qless_decides, Q2R_zero, <- rate_value in Size. unfold a2_draw.
  cbn [state_of a2_V a2_i a2_j]. destruct Rlt_dec.
  - rewrite power_value, Nat2N.id in Size. rewrite <- Size. apply iid_possible.
    intros z (entry & Listed & ->%repeat_spec)%in_flat_map. apply can_draw_sound; [easy |].
    rewrite forallb_forall in All. now apply All.
  - apply length_zero_iff_nil in Size as ->. apply possible_ret_intro.
Qed.

Lemma check_end_sound P c answer labels : check_end c answer labels = Confirmed ->
  a2_returns P (state_of c) answer /\ a2_labels (state_of c) = N.to_nat labels.
Proof.
  unfold check_end. destruct in_dec as [Survives |]; [| easy]. destruct forallb eqn:All; [| easy].
  destruct (N.eqb_spec (at_n c) labels) as [<- |]; [| easy]. intros _. repeat split; [easy |].
  symmetry. apply min_is with answer; try easy. intros h Hh. apply Rle_min_compat_r.
  rewrite forallb_forall in All. apply All, Qle_bool_Rle in Hh. cbn [state_of a2_S].
  rewrite !error_value. lra.
Qed.

Lemma replay_from_sound p answer labels rounds : forall c,
  snd (replay_from p (logarithms p) c rounds answer labels) = Confirmed ->
  follows (problem_of p) (state_of c) rounds answer labels.
Proof.
  induction rounds as [| r later IH]; intros c; cbn [replay_from follows].
  all: pose proof (radius_sound p (size (at_S c))) as HG; rewrite <- size_value in HG.
  all: set (G := radius p (logarithms p) _) in *; clearbody G.
  all: pose proof (fun h => upper_sound _ _ _ h HG) as U.
  all: pose proof (fun h => lower_sound _ _ _ h HG) as L.
  all: destruct decide_at_most as [halts |] eqn:Test; [| easy].
  all: assert (Halts : a2_halted (problem_of p) (state_of c) = halts) by
    (apply (decide_at_most_sound _ _ _ _ _ Test); [| apply exactly_sound];
     apply enclose_mul_sound; [rewrite rate_value; apply exactly_sound |];
     apply enclose_sub_sound; now apply enclose_least_sound).
  all: clear Test; destruct halts; try discriminate.
  - intros End. split; [easy | now apply check_end_sound].
  - destruct keep as [V |] eqn:Kept; [| discriminate].
    assert (a2_survivors (problem_of p) (state_of c) = V) as <-.
    { revert Kept. apply keep_sound. intros h b Test.
      apply (decide_at_most_sound _ _ _ _ _ Test); [apply L | now apply enclose_least_sound]. }
    pose proof (advance_sound p c (logged_S r)) as Next. cbv zeta in Next.
    set (next := advance p c _ _) in *.
    assert (Sample : at_S next = logged_S r) by (unfold next, advance; now destruct Qless).
    clearbody next. destruct check_round eqn:Checked; try discriminate. intros Later%IH.
    apply check_round_sound in Checked as (EV & Ek & Drawn). split; [easy |].
    exists (state_of next). repeat split; try easy; [| simpl; now rewrite Sample].
    rewrite Sample, Next in Drawn. rewrite Next.
    apply possible_bind_intro with (sample_of (logged_S r)); [exact Drawn | apply possible_ret_intro].
Qed.

Theorem replay_sound p rounds answer labels :
  snd (replay p rounds answer labels) = Confirmed ->
  follows (problem_of p) (a2_start (problem_of p)) rounds answer labels.
Proof. apply replay_from_sound. Qed.

(** So a confirmed run ends in a state to which the program gives a positive chance. *)
Theorem follows_possible P answer labels rounds : forall s n,
  follows P s rounds answer labels -> (length rounds <= n)%nat ->
  exists t, possible (a2_loop P n s) t /\ follows P t [] answer labels.
Proof.
  induction rounds as [| r later IH]; intros s n H Enough.
  - exists s. split; [| easy]. destruct n; simpl; rewrite ?(proj1 H); apply possible_ret_intro.
  - destruct H as (Going & t & Step & _ & _ & _ & H). destruct n; simpl in Enough; [lia |].
    destruct (IH t n H) as (u & Hu & End); [lia |]. exists u. split; [| easy].
    simpl. rewrite Going. now apply possible_bind_intro with t.
Qed.
